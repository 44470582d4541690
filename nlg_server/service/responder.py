"""From a request to its reply."""

import logging
import traceback
from collections import Counter
from random import Random
from typing import Any

import msgspec

from nlg_server.planning.goals import Goal
from nlg_server.rasa.events import History
from nlg_server.rasa.protocol import NlgRequest
from nlg_server.service.bot import Bot
from nlg_server.service.experiments.referee import LiveExperiments, Referee
from nlg_server.service.generation import Generator
from nlg_server.service.learning.signals import FELL_BACK, Inbox, Signals
from nlg_server.service.metrics import Fallback, Meter

logger = logging.getLogger(__name__)

Message = dict[str, Any]


class Responder:
    def __init__(
        self,
        bot: Bot,
        random: Random,
        experiments: LiveExperiments | None = None,
        generator: Generator | None = None,
        inbox: Inbox | None = None,
        meter: Meter | None = None,
    ) -> None:
        experiments = experiments or LiveExperiments()
        self.bot = bot
        self.generator = generator or Generator(bot.planners, bot.config.evolution)
        self.signals = Signals(bot, inbox or Inbox(), experiments.may_learn_from)
        self.fallbacks: Counter[tuple[str, str]] = Counter()
        """How often each response fell back to its canned text, by cause."""
        self._random = random
        self._meter = meter or Meter()
        self._experiments = experiments
        self._referee = Referee(bot, experiments)

    def reply(self, request: NlgRequest) -> Message:
        history = History(request.tracker.events)
        self.signals.read(request, history)
        canned = self.bot.canned.answer(request, self._random)
        message = canned.message
        goal = self.bot.goals.find(request.response, request.tracker.form_or_flow)
        generated = None
        # A channel's own payload already asks the question, so added text would double it.
        if goal and not (canned.specific or ("custom" in message and "text" not in message)):
            generated = self._generate_safely(request, history, goal, message)
        admitted = self._referee.admits(request, history, goal.task if goal and generated else None)
        if generated and self._experiments.schedule is None:
            self._note_fallback(request, Fallback.DATABASE, "the A/B tests cannot be read yet")
        return generated if generated and admitted else message

    def _generate_safely(
        self, request: NlgRequest, history: History, goal: Goal, canned: Message
    ) -> Message | None:
        try:
            return self._generate(request, history, goal, canned)
        except Exception as error:
            # The error's message is left out, as it may quote a value.
            frame = traceback.extract_tb(error.__traceback__)[-1]
            detail = f"{type(error).__name__} in {frame.name}, line {frame.lineno}"
            self._note_fallback(request, Fallback.ERROR, detail)
            return None

    def _generate(
        self, request: NlgRequest, history: History, goal: Goal, canned: Message
    ) -> Message | None:
        has_buttons = "buttons" in canned or "quick_replies" in canned
        situation = self.bot.readers[goal.task].read(
            goal,
            request.values,
            request.response,
            history,
            has_buttons or bool(request.arguments.get("buttons")),
        )
        if situation is None:
            self._note_fallback(request, Fallback.UNSAYABLE_VALUE, "a value cannot be said")
            return None
        table = self.generator.table(situation.state)
        if table.selector is None:
            self._note_fallback(request, Fallback.NO_SENTENCE, "no sentence fits its slots")
            return None
        candidate = table.selector.draw(self._random, situation.heard)
        record = table.record(candidate, situation.filled)
        text = candidate.wording.template.fill(situation.values)
        return canned | {"text": text, "nlg": msgspec.structs.asdict(record)}

    def _note_fallback(self, request: NlgRequest, cause: Fallback, detail: str) -> None:
        self._meter.count_fallback(cause)
        self.signals.count(request.response, FELL_BACK)
        self.fallbacks[request.response, cause] += 1
        count = self.fallbacks[request.response, cause]
        if count.bit_count() == 1:  # Ever more rarely, so that one fault cannot flood the log.
            logger.warning(
                "%s got its canned text (%d so far): %s", request.response, count, detail
            )
