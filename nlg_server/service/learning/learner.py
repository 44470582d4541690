"""A worker's background thread, which turns stored evidence into what is served.

Every worker fits the preference model for itself, from the same rows and with the same result.
Populations are bred by whichever gets a group's lease, and all read them back.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random

from nlg_server.evolution.guidance import Guidance
from nlg_server.service.bot import Bot
from nlg_server.service.generation import Generator
from nlg_server.service.last_copy import LastCopy
from nlg_server.service.learning.agenda import Agenda, Basis
from nlg_server.service.learning.breeder import Breeder
from nlg_server.service.learning.fitter import Change, Fitter
from nlg_server.service.learning.moments import breeding_states
from nlg_server.service.learning.pacing import Pace
from nlg_server.service.learning.recorder import Recorder
from nlg_server.service.learning.signals import Inbox
from nlg_server.service.metrics import Meter
from nlg_server.store import guidance as stored
from nlg_server.store.errors import StoreError
from nlg_server.store.experiments import EXPERIMENTS
from nlg_server.store.feedback import FEEDBACK, RATINGS, Evidence
from nlg_server.store.populations import POPULATIONS
from nlg_server.store.retention import ERASURES
from nlg_server.store.store import Store
from nlg_server.store.tallies import OUTCOMES
from nlg_server.store.transaction import Transaction

logger = logging.getLogger(__name__)

_TICK_SECONDS = 0.05
_RETRY_SECONDS = 1.0
_FIRST_FIT_SECONDS = 1.0
_SURPRISE_LIMIT = 3.0


class Learner:
    def __init__(self, store: Store, meter: Meter, data_folder: Path) -> None:
        """Make it before the store starts, so that the first reply already knows of bans."""
        self.store = store
        self.inbox = Inbox()
        self._marks = LastCopy(data_folder, "marks", store.database, list[stored.Mark])
        self.guidance = stored.with_marks(Guidance(), self._marks.read() or [])
        self.bot: Bot
        self.generator: Generator
        self._fitter = fitter = Fitter(store.database)
        self.recorder = Recorder(
            self.inbox, store.writer, meter, lambda: fitter.notice(Change.FEEDBACK)
        )
        self._agenda = Agenda()
        self._random = Random()
        self._breeder = Breeder(store.database, self._random)
        self._guidance_lock = threading.RLock()
        self._searched_last = False
        self._has_fitted, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="learner", daemon=True)
        watch = store.watcher.watch
        watch(POPULATIONS, self.load_guidance)
        watch(EXPERIMENTS, self._note_experiments)
        watch(RATINGS, lambda _: fitter.notice(Change.RATINGS))
        watch(ERASURES, lambda _: fitter.notice(Change.RATINGS))
        watch(FEEDBACK, lambda _: fitter.notice(Change.FEEDBACK))
        watch(OUTCOMES, lambda _: fitter.notice(Change.OUTCOMES))

    @property
    def evidence(self) -> Evidence:
        """What the taste was last fitted to."""
        return self._fitter.evidence

    def adopt(self, bot: Bot, generator: Generator) -> None:
        """From now on it teaches this generator, which starts with all that has been learned."""
        with self._guidance_lock:
            generator.guidance = self.guidance
            if not self.guidance.taste.is_blank:
                generator.outdate()
            self.bot, self.generator = bot, generator
        self._fitter.notice(Change.EVERYTHING)  # Its settings may have been edited.

    def start(self) -> None:
        """In the event loop that serves, after the store has started."""
        self._thread.start()
        self.recorder.start()
        if self.store.watcher.has_tried.is_set() and self.store.watcher.is_reachable:
            self._has_fitted.wait(_FIRST_FIT_SECONDS)

    def stop(self) -> None:
        """In the same loop, before the store stops."""
        self._stopped.set()
        self.recorder.stop()
        self._thread.join(_RETRY_SECONDS)

    def load_guidance(self, transaction: Transaction) -> None:
        with self._guidance_lock:
            before, holds = self.guidance, stored.read_holds(transaction)
            for hold in holds if self._has_fitted.is_set() else ():
                if hold.taste is None:
                    held = (hold.experiment_id, before.taste.snapshot())
                    self.store.writer.submit(stored.hold_tastes, held)
            guidance = stored.read_guidance(transaction, before)
            self._guide(replace(guidance, held=stored.held_by_task(holds, before.taste)))
            if (guidance.pinned, guidance.banned) != (before.pinned, before.banned):
                self._marks.write(stored.read_marks(transaction))
            for key, population in guidance.populations.items():
                if population is not before.populations.get(key):
                    self.generator.outdate(key)

    def _guide(self, guidance: Guidance) -> None:
        self.generator.guidance = self.guidance = guidance

    def _reload_guidance(self) -> None:
        with self.store.database.reading() as transaction:
            self.load_guidance(transaction)

    def _note_experiments(self, transaction: Transaction) -> None:
        was_held = bool(self.guidance.held)
        self.load_guidance(transaction)
        if was_held:
            self._agenda.forget_basis()
            self._fitter.notice(Change.RATINGS)

    def _run(self) -> None:
        fitting, breeding = Pace(time.monotonic()), Pace(time.monotonic())
        pause = 0.0
        while not self._stopped.wait(pause):
            generator = self.generator
            fitting.spend(generator.reranking_seconds)
            generator.reranking_seconds = 0.0
            if self.inbox.surprise > _SURPRISE_LIMIT:
                self.inbox.surprise = 0.0
                self._fitter.expect_a_new_taste()
            try:
                is_urgent = self._fitter.is_urgent
                worked = self._refit() if is_urgent else self._paced(fitting, self._refit)
                pause = 0.0 if worked or self._paced(breeding, self._evolve) else _TICK_SECONDS
            except Exception as error:
                if not isinstance(error, StoreError):  # The store reports its own outages.
                    logger.exception("Learning failed, and goes on.")
                pause = _RETRY_SECONDS

    def _paced(self, pace: Pace, work: Callable[[], bool]) -> bool:
        if not pace.allows(time.monotonic(), self.inbox.requests):
            return False
        started = time.thread_time()
        try:
            return work()
        finally:
            pace.spend(time.thread_time() - started)

    def _refit(self) -> bool:
        taste = self._fitter.refit(self.bot.config.feedback)
        if taste is None:
            return False
        if not (taste.is_blank and self.guidance.taste.is_blank):
            with self._guidance_lock:
                self._guide(replace(self.guidance, taste=taste))
            self.inbox.taste = taste
        basis = Basis(self._fitter.evidence, self._fitter.lesson, taste)
        if taste.is_telling and self._agenda.is_news(basis):
            self._agenda.plan(basis, self.bot, self.generator.recent_states())
            self.generator.outdate()
        if not self._has_fitted.is_set():
            with self._guidance_lock:
                self._has_fitted.set()
                self._reload_guidance()  # A frozen test may be waiting for a taste to hold.
        return True

    def _evolve(self) -> bool:
        """All groups get one generation, and their tables a search, before any gets the rest.

        While nothing pleases, searching takes every other turn, as it finds news sooner.
        """
        self._searched_last = self.guidance.taste.curiosity == 1 and not self._searched_last
        searches_first = self._searched_last or self._agenda.can_wait
        return (searches_first and self.generator.improve()) or self._breed_next()

    def _breed_next(self) -> bool:
        turn = self._agenda.next_turn()
        if turn is None:
            return False
        with self._guidance_lock:
            bot, generator, guidance = self.bot, self.generator, self.guidance
        key = turn.key
        if key[0] not in bot.planners or guidance.holds(key[0]) or key in guidance.frozen:
            return True
        states = breeding_states(bot, key, generator.recent_states(), self._random)
        if states and self._breeder.breed(generator, key, states, self._agenda.round, turn.nth > 1):
            self._reload_guidance()
            self._agenda.follow_up(turn)
        return True
