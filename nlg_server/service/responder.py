"""From a request to its reply."""

import logging
import traceback
from collections import Counter
from random import Random
from typing import Any

import msgspec

from nlg_server.rasa.canned import CannedAnswer
from nlg_server.rasa.events import History
from nlg_server.rasa.protocol import NlgRequest
from nlg_server.service.bot import Bot
from nlg_server.service.experiments.referee import LiveExperiments, Referee
from nlg_server.service.generation import Generator
from nlg_server.service.learning.signals import FELL_BACK, Inbox, Signals
from nlg_server.service.metrics import Fallback, Meter
from nlg_server.service.routing import Route, WhyCanned, find_route

logger = logging.getLogger(__name__)

Message = dict[str, Any]

_FALLBACKS = {
    WhyCanned.UNSAYABLE_VALUE: Fallback.UNSAYABLE_VALUE,
    WhyCanned.NO_SENTENCE: Fallback.NO_SENTENCE,
}
"""The other reasons for a canned reply are the designer's own choice."""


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
        canned = self.bot.canned.answer(request, self._random)
        try:
            return self._choose(request, canned)
        except Exception as error:
            # The error's message is left out, as it may quote a value.
            frame = traceback.extract_tb(error.__traceback__)[-1]
            detail = f"{type(error).__name__} in {frame.name}, line {frame.lineno}"
            self._note_fallback(request, Fallback.ERROR, detail)
            return canned.message

    def _choose(self, request: NlgRequest, canned: CannedAnswer) -> Message:
        history = History(request.tracker.events)
        self.signals.read(request, history)
        generated = self._generate(request, history, canned)
        task = generated["nlg"]["task"] if generated else None
        admitted = self._referee.admits(request, history, task)
        if generated and self._experiments.schedule is None:
            self._note_fallback(request, Fallback.DATABASE, "the A/B tests cannot be read yet")
        return generated if generated and admitted else canned.message

    def _generate(
        self, request: NlgRequest, history: History, canned: CannedAnswer
    ) -> Message | None:
        route = find_route(self.bot, self.generator, request, history, canned)
        if not isinstance(route, Route):
            if route in _FALLBACKS:
                self._note_fallback(request, _FALLBACKS[route], route)
            return None
        situation = route.situation
        candidate = route.selector.draw(self._random, situation.heard)
        record = route.table.record(candidate, situation.filled)
        text = candidate.wording.template.fill(situation.values)
        return canned.message | {"text": text, "nlg": msgspec.structs.asdict(record)}

    def _note_fallback(self, request: NlgRequest, cause: Fallback, detail: str) -> None:
        self._meter.count_fallback(cause)
        self.signals.count(request.response, FELL_BACK)
        self.fallbacks[request.response, cause] += 1
        count = self.fallbacks[request.response, cause]
        if count.bit_count() == 1:  # Ever more rarely, so that one fault cannot flood the log.
            logger.warning(
                "%s got its canned text (%d so far): %s", request.response, count, detail
            )
