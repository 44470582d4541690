"""The sentences that a scene could get, each with its chance of being served."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

from nlg_server.planning.candidates import Candidate
from nlg_server.planning.english.linearization import linearize
from nlg_server.planning.interpreter import Interpreter, Step
from nlg_server.planning.planner import WORDINGS_PER_PATTERN, Planner
from nlg_server.planning.priors import WEIGHTS
from nlg_server.planning.selector import Selector
from nlg_server.planning.trees import tree_text
from nlg_server.rasa.events import History
from nlg_server.realization.symbols import write_symbols
from nlg_server.service.bot import Bot
from nlg_server.service.generation import Generator
from nlg_server.service.preview.scenes import Scene, request_for
from nlg_server.service.routing import Route, find_route
from nlg_server.service.situations import Situation

MOST_REJECTED = 5
"""For each reason."""


@dataclass(frozen=True, slots=True)
class TreeNode:
    result: str
    """With `{slot}` for values, and `<RULE>` where the grammar has yet to choose words."""
    slot: str | None
    operator: str | None
    gave_way_from: str | None
    """The tree's own operator, if its conditions failed."""
    children: list["TreeNode"]


@dataclass(frozen=True, slots=True)
class Explanation:
    tree: str | None
    """None for a pattern that the designer wrote whole."""
    tree_id: str | None
    nodes: list[TreeNode]
    """The corrections, if there are any, and then the rest."""
    pattern: str
    scores: Mapping[str, float]
    """What each feature adds to the score."""


@dataclass(frozen=True, slots=True)
class RankedSentence:
    text: str
    template: str
    chance: float
    score: float
    """Before any feedback, in log10 units."""
    asks: tuple[str, ...]
    says: list[str]
    explanation: Explanation | None


@dataclass(frozen=True, slots=True)
class Rejected:
    text: str
    reason: str
    score: float | None = None


@dataclass(frozen=True, slots=True)
class Preview:
    scene: Scene
    canned: str | None
    served: str | None
    """One draw, as a request would get it."""
    canned_because: str | None = None
    sentences: tuple[RankedSentence, ...] = ()
    """The likeliest first."""
    rejected: tuple[Rejected, ...] = ()


def preview(
    bot: Bot, generator: Generator, scene: Scene, random: Random, *, explain: bool = False
) -> Preview:
    request = request_for(bot, scene)
    answer = bot.canned.answer(request, random)
    canned = Preview(scene, answer.message.get("text"), answer.message.get("text"))
    route = find_route(bot, generator, request, History(request.tracker.events), answer)
    if not isinstance(route, Route):
        return replace(canned, canned_because=route.value)
    situation, selector = route.situation, route.selector
    planner = generator.planners[situation.state.goal.task]
    interpreter = planner.interpreter(planner.content(situation.state))
    sentences = tuple(
        RankedSentence(
            _text(candidate, situation),
            candidate.wording.template.text,
            chance,
            candidate.prior,
            candidate.draft.asks,
            [slot for slot in situation.filled if slot in candidate.draft.says],
            _explanation(candidate, interpreter) if explain else None,
        )
        for candidate, chance in zip(selector.candidates, selector.chances, strict=True)
    )
    return replace(
        canned,
        served=_text(selector.draw(random, situation.heard), situation),
        sentences=sentences,
        rejected=tuple(_rejected(generator, selector, situation)) if explain else (),
    )


def _text(candidate: Candidate, situation: Situation) -> str:
    return candidate.wording.template.fill(situation.values)


def _explanation(candidate: Candidate, interpreter: Interpreter) -> Explanation:
    draft = candidate.draft
    plan = interpreter.interpret(draft.tree) if draft.tree else None
    steps = (plan.corrections, plan.body) if plan else ()
    scores = {name: WEIGHTS[name] * value for name, value in candidate.features.items() if value}
    return Explanation(
        tree_text(draft.tree) if draft.tree else None,
        draft.tree_id,
        [_node(step) for step in steps if step],
        write_symbols(draft.pattern),
        dict(sorted(scores.items(), key=lambda entry: -entry[1])),
    )


def _node(step: Step) -> TreeNode:
    return TreeNode(
        write_symbols(linearize(step.sentences)),
        step.slot,
        step.operator,
        step.wanted if step.wanted is not step.operator else None,
        [_node(child) for child in step.children],
    )


def _rejected(generator: Generator, selector: Selector, situation: Situation) -> Iterator[Rejected]:
    state = situation.state
    planner = generator.planners[state.goal.task]
    candidates = planner.candidates(state, generator.population(state.goal.task, state.group))
    banned = generator.guidance.banned.get(state.goal.task, frozenset())
    served = {each.wording.template.text for each in selector.candidates}
    unserved = {
        id(each.draft): each
        for each in reversed(candidates)
        if each.wording.template.text not in served
    }
    for each in sorted(unserved.values(), key=lambda each: -each.prior)[:MOST_REJECTED]:
        reason = "banned" if each.text in banned else "below the floor"
        yield Rejected(_text(each, situation), reason, each.prior)
    # What the grammar alone would make of the best pattern shows what the n-gram took out.
    kept = served.union(each.wording.template.text for each in candidates)
    unguided = Planner(planner.task, planner.phrasebook, None).realize(
        selector.candidates[0].draft, planner.content(state), WORDINGS_PER_PATTERN + MOST_REJECTED
    )
    pruned = [each for each in unguided if each.wording.template.text not in kept]
    for each in pruned[:MOST_REJECTED]:
        yield Rejected(_text(each, situation), "pruned by the n-gram")
