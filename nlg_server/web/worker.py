"""What one serving process holds, and what it starts and stops. Routes find it at `ctx.worker`."""

import asyncio
import gc
import sys
from random import Random
from typing import TYPE_CHECKING

from nlg_server.service.bot import Bot, data_folder
from nlg_server.service.experiments.referee import LiveExperiments
from nlg_server.service.metrics import Meter
from nlg_server.service.reloading import LiveBot
from nlg_server.service.responder import Responder

if TYPE_CHECKING:
    from nlg_server.service.learning.learner import Learner
    from nlg_server.store.store import Store

# A request waits this long at each system call while a background thread computes.
_THREAD_SWITCH_SECONDS = 0.0005
# A full collection walks every cached prompt, which stalls a request for tens of milliseconds and
# finds next to nothing. Python's own thresholds would run one every few dozen unseen states.
_COLLECTION_THRESHOLDS = (2000, 10, 500)
_GAUGE_SECONDS = 0.5


class Worker:
    def __init__(
        self, live_bot: LiveBot, store: "Store | None" = None, meter: Meter | None = None
    ) -> None:
        """A server with no config has no store, and is spared its slow imports."""
        self.live_bot = live_bot
        self.random = Random()
        self.store = store
        self.meter = meter or Meter()
        self.experiments = LiveExperiments()
        self.learner: Learner | None = None
        if store:
            from nlg_server.service.experiments.following import follow_experiments
            from nlg_server.service.learning import learner

            folder = data_folder(live_bot.bot.config)
            self.experiments = follow_experiments(store, folder)
            self.learner = learner.Learner(store, self.meter, folder)
        self._serve(live_bot.bot)

    async def start(self) -> None:
        """Runs in the worker's own process and event loop, before its first request."""
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        # A worker that replaces a dead one begins with the bot that the server started with.
        self.live_bot.refresh(self._serve_edit)
        self.live_bot.watch(self._serve_edit)
        if self.store and self.learner:
            self.store.start()
            self.learner.start()
        self._keep_showing_state()
        gc.freeze()
        gc.set_threshold(*_COLLECTION_THRESHOLDS)

    async def stop(self) -> None:
        """Runs after the last request has been answered."""
        self.live_bot.stop()
        if self.store and self.learner:
            self.learner.stop()
            self.store.stop()

    def show_state(self) -> None:
        self.meter.show_edit(bool(self.live_bot.refusal))
        if self.store:
            writer = self.store.writer
            is_failing = writer.is_stalled or not self.store.watcher.is_reachable
            self.meter.show_store(writer.depth, writer.dropped, is_failing)

    def _keep_showing_state(self) -> None:
        self.show_state()
        asyncio.get_running_loop().call_later(_GAUGE_SECONDS, self._keep_showing_state)

    def _serve(self, bot: Bot) -> None:
        inbox = self.learner.inbox if self.learner else None
        responder = Responder(bot, self.random, self.experiments, inbox=inbox, meter=self.meter)
        responder.generator.seed_ahead()
        if self.learner:
            self.learner.adopt(bot, responder.generator)
        self.responder = responder

    def _serve_edit(self, bot: Bot) -> None:
        earlier = self.responder.generator
        self._serve(bot)
        # The old bots' caches are in cycles, and would wait long for a full collection.
        earlier.forget()
        gc.collect()
