"""A designer's ratings and choices between pairs. These calls block."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Annotated, Literal

import msgspec

from nlg_server.config.schema import TOP_SCORE
from nlg_server.evolution.evidence import Feedback, Source
from nlg_server.evolution.records import record_of
from nlg_server.evolution.taste import DESIGNERS
from nlg_server.evolution.teaching import most_instructive
from nlg_server.planning.candidates import Candidate
from nlg_server.planning.state import State
from nlg_server.rasa.prompt_record import PromptRecord
from nlg_server.realization.worded import Worded
from nlg_server.service.learning.errors import LearningError, NotFoundError
from nlg_server.service.learning.learner import Learner
from nlg_server.service.learning.moments import chosen_groups, typical_situations
from nlg_server.service.learning.signals import is_trusted
from nlg_server.store.feedback import save_feedback, withdraw_rating

_STATES_SEARCHED = 6
_OPINIONS_SHOWN = 8
_NOTEWORTHY_WEIGHT = 0.15
_SHOWN_FAMILIES = ("amount", "content", "shape", "slot", "word", "pair", "opens", "form")

Score = Annotated[float, msgspec.Meta(ge=0, le=TOP_SCORE)]
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=200)]


class Rating(msgspec.Struct, forbid_unknown_fields=True):
    nlg: PromptRecord
    score: Score
    id: Name | None = None
    """Give one to make a retry harmless, or to change a score."""


class Choice(msgspec.Struct, forbid_unknown_fields=True):
    first: PromptRecord
    second: PromptRecord
    winner: Literal["first", "second", "tie"]
    id: Name | None = None


@dataclass(frozen=True, slots=True)
class Shown:
    text: str
    """With sample values."""
    template: str
    """Its name in a pin or a ban."""
    nlg: PromptRecord


def show(candidate: Candidate, state: State, values: Mapping[str, Worded]) -> Shown:
    return Shown(
        candidate.wording.template.fill(values), candidate.text, record_of(candidate, state)
    )


@dataclass(frozen=True, slots=True)
class ItemToRate:
    task: str
    group: int
    known: dict[str, str]
    new: list[str]
    prompts: list[Shown]
    """One, or a pair in random order."""


@dataclass(frozen=True, slots=True)
class Progress:
    ratings: int
    pairs: int
    thumbs: int
    """All three count what the model has been fitted to, which lags by a moment."""
    likes: dict[str, float]
    dislikes: dict[str, float]
    """Features with their weights in log-odds, the strongest first."""
    curiosity: float


def items_to_rate(
    learner: Learner, task: str | None, group: int | None, count: int, pairs: bool, random: Random
) -> list[ItemToRate]:
    """Those that would teach the model most, from some of the chosen groups' states."""
    bot, generator, guidance = learner.bot, learner.generator, learner.guidance
    keys = chosen_groups(bot, task, group)
    keys = random.sample(keys, min(len(keys), 2 * _STATES_SEARCHED))
    found = [each for key in keys for each in typical_situations(bot, key)]
    situations = {s.state: s for s in random.sample(found, min(len(found), _STATES_SEARCHED))}
    tables = (generator.search(state, guidance) for state in situations)
    rated = {
        frozenset(prompt.template for prompt in (each.prompt, each.rival) if prompt)
        for each in learner.evidence.judgements
        if each.conversation is None
    }
    rankings = [table.ranking for table in tables if table.ranking]
    items = []
    for state, candidates in most_instructive(rankings, guidance.taste, count, pairs, rated):
        values = situations[state].values
        shown = [show(candidate, state, values) for candidate in candidates]
        random.shuffle(shown)
        known = {slot: worded.text for slot, worded in values.items()}
        items.append(ItemToRate(state.goal.task, state.group, known, sorted(state.new), shown))
    return items


def rate(learner: Learner, rating: Rating) -> str:
    """Returns the id by which it can be undone."""
    return _save(learner, rating.id, rating.score, rating.nlg, None)


def choose(learner: Learner, choice: Choice) -> str:
    score = {"first": TOP_SCORE, "second": 0, "tie": TOP_SCORE / 2}[choice.winner]
    return _save(learner, choice.id, score, choice.first, choice.second)


def undo(learner: Learner, rating_id: str) -> None:
    with learner.store.database.writing() as transaction:
        if not withdraw_rating(transaction, rating_id):
            raise NotFoundError("There is no such rating. It may have been undone already.")


def progress(learner: Learner) -> Progress:
    judgements, taste = learner.evidence.judgements, learner.guidance.taste
    pairs = sum(each.rival is not None for each in judgements)
    thumbs = sum(each.conversation is not None for each in judgements)
    weights = {n: w for n, w in taste.weights.items() if n.partition(":")[0] in _SHOWN_FAMILIES}
    # Length is spread over many features, of which none means much alone.
    weights["length:ten more words"] = taste.weights.get("length:words", 0) * 10 + sum(
        taste.weights.get(f"words_over:{words}", 0) for words in range(6, 16)
    )

    def strongest(sign: int) -> dict[str, float]:
        ranked = sorted(weights.items(), key=lambda item: -sign * item[1])[:_OPINIONS_SHOWN]
        return {name: round(w, 2) for name, w in ranked if sign * w >= _NOTEWORTHY_WEIGHT}

    ratings = len(judgements) - pairs - thumbs
    return Progress(ratings, pairs, thumbs, strongest(1), strongest(-1), taste.curiosity)


def _save(
    learner: Learner,
    name: str | None,
    score: float,
    prompt: PromptRecord,
    rival: PromptRecord | None,
) -> str:
    if not all(is_trusted(each, learner.bot.planners) for each in (prompt, rival) if each):
        raise LearningError("That is no prompt of this bot's. Send its `nlg` key back unchanged.")
    name = name or secrets.token_hex(8)
    source = Source.PAIR if rival else Source.RATING
    expected = learner.guidance.taste.expects(prompt, DESIGNERS, rival)
    item = Feedback(name, time.time(), None, source, score, None, prompt, True, expected, rival)
    with learner.store.database.writing() as transaction:
        save_feedback(transaction, [item])
    return name
