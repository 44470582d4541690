"""Picks feedback and outcomes out of requests. It keeps to a few microseconds, and does no I/O."""

import time
from collections import Counter, deque
from collections.abc import Callable, Container
from typing import NamedTuple

import msgspec

from nlg_server.config.schema import TOP_SCORE
from nlg_server.evolution.evidence import Feedback, Outcomes, Source
from nlg_server.evolution.taste import CUSTOMERS, Taste
from nlg_server.planning.tasks import MOST_SLOTS
from nlg_server.rasa.events import History
from nlg_server.rasa.feedback import (
    Outcome,
    Reaction,
    latest_reaction,
    outcomes_of,
    score_of,
    subject_of,
)
from nlg_server.rasa.prompt_record import PromptRecord
from nlg_server.rasa.protocol import NlgRequest
from nlg_server.service.bot import Bot

ASKED, FELL_BACK = "asked", "fell_back"
"""Measures of a response, beside its outcomes."""
_MOST_UNCOMMITTED = 1_000
_LARGEST_RECORD = 20_000
_MOST_PROMPTS_TALLIED = 5_000
_REMEMBERED_KEYS = 5_000
_USUAL_MISS = 0.55
"""A model that knows nothing misses a thumb by a half."""


class Counts(NamedTuple):
    responses: Counter[tuple[str, str]]
    """By response and measure."""
    outcomes: dict[str, Outcomes]
    """By prompt id."""


class _RecentCounts:
    """How often each key has come up lately. Old keys are forgotten, so memory stays flat."""

    def __init__(self) -> None:
        self._newer: dict[int, int] = {}
        self._older: dict[int, int] = {}

    def add(self, key: object) -> int:
        code = hash(key)
        if len(self._newer) >= _REMEMBERED_KEYS:
            self._older, self._newer = self._newer, {}
        count = self._newer[code] = (self._newer.get(code) or self._older.get(code, 0)) + 1
        return count


class Inbox:
    """What a worker has heard and not yet stored. It outlasts edits to the bot."""

    def __init__(self) -> None:
        self.requests = 0
        self.taste = Taste()
        """Each piece of feedback is stored with what this foresaw."""
        self.surprise = 0.0
        """It grows over a run of feedback that the taste got wrong."""
        self.feedback: deque[Feedback] = deque(maxlen=_MOST_UNCOMMITTED)
        """To be committed before the reply goes out."""
        self.counts = Counts(Counter(), {})
        self.messages = _RecentCounts()
        self.senders = _RecentCounts()


class Signals:
    def __init__(
        self,
        bot: Bot,
        inbox: Inbox,
        may_learn_from: Callable[[str, str | None, str], bool],
    ) -> None:
        """`may_learn_from` is given a task, a channel and a sender."""
        self.inbox = inbox
        self._may_learn_from = may_learn_from
        self._config = config = bot.config.feedback
        self._tasks = bot.planners.keys()
        self._prompts = {response for response, _ in bot.goals}
        # A name that the bot lacks is the caller's own text, which is never stored.
        self._responses = self._prompts | bot.domain.responses.keys()
        self._most_outcomes = config.conversation_weight / (config.outcome_weight or 1)

    def read(self, request: NlgRequest, history: History) -> None:
        self.inbox.requests += 1
        self.count(request.response, ASKED)
        reaction = latest_reaction(history)
        if reaction is None:
            return
        if reaction.message.intent in self._config.intents:
            self._read_feedback(request, reaction)
        else:
            self._read_outcomes(request, reaction)

    def count(self, response: str | None, measure: str) -> None:
        if response in self._responses:
            self.inbox.counts.responses[response or "", measure] += 1

    def feedback(
        self,
        source: Source,
        identity: object,
        sender_id: str,
        channel: str | None,
        score: float,
        response: str | None,
        prompt: PromptRecord | None,
    ) -> Feedback:
        """A customer's feedback, with only as much of the caller's word as can be trusted."""
        prompt = prompt if prompt and is_trusted(prompt, self._tasks) else None
        expected = self.inbox.taste.expects(prompt, CUSTOMERS) if prompt else 0.5
        miss = abs(score / TOP_SCORE - expected)
        self.inbox.surprise = max(self.inbox.surprise + miss - _USUAL_MISS, 0.0)
        return Feedback(
            str(identity),
            time.time(),
            sender_id,
            source,
            score,
            response if response in self._responses else None,
            prompt,
            trains=prompt is not None and self._may_learn_from(prompt.task, channel, sender_id),
            expected=expected,
        )

    def _read_feedback(self, request: NlgRequest, reaction: Reaction) -> None:
        score = score_of(reaction.message, self._config)
        subject = None if score is None else subject_of(reaction, self._config)
        if score is None or subject is None:
            return
        sender, record = request.tracker.sender_id, subject.record
        identity = reaction.identity or (_place(request, reaction), record and record.id)
        if self.inbox.messages.add((sender, identity)) == 1:
            about = (request.channel_name, score, subject.response, record)
            self.inbox.feedback.append(self.feedback(Source.INTENT, identity, sender, *about))

    def _read_outcomes(self, request: NlgRequest, reaction: Reaction) -> None:
        tracker = request.tracker
        is_prompt = request.response in self._prompts
        found = list(outcomes_of(reaction, request.response, is_prompt, tracker.form is not None))
        if not found:
            return
        sender = tracker.sender_id
        if self.inbox.messages.add((sender, reaction.identity or _place(request, reaction))) > 1:
            return
        for result in found:
            self.count(result.response, result.outcome)
            record = result.record
            if (
                record
                and self.inbox.senders.add(sender) <= self._most_outcomes
                and self._may_learn_from(record.task, request.channel_name, sender)
            ):
                self._tally(record, result.outcome is Outcome.ANSWERED)

    def _tally(self, record: PromptRecord, succeeded: bool) -> None:
        tallied = self.inbox.counts.outcomes
        outcomes = tallied.get(record.id)
        if outcomes is None:
            if len(tallied) >= _MOST_PROMPTS_TALLIED or not is_trusted(record, self._tasks):
                return
            outcomes = tallied[record.id] = Outcomes(record, 0.0, 0.0)
        outcomes.successes += succeeded
        outcomes.failures += not succeeded


def is_trusted(prompt: PromptRecord, tasks: Container[str]) -> bool:
    """Whether a record that has come back from outside may be stored and learned from."""
    return (
        prompt.task in tasks
        and prompt.is_intact
        and 0 <= prompt.group <= MOST_SLOTS
        and abs(prompt.leaning) <= 10 * MOST_SLOTS
        and len(msgspec.json.encode(prompt)) <= _LARGEST_RECORD
    )


def _place(request: NlgRequest, reaction: Reaction) -> int:
    """The message's place among the events, for a caller that gives it no id or time."""
    return len(request.tracker.events) - len(reaction.since)
