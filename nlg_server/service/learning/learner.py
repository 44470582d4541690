"""A worker's background thread, which turns stored evidence into what is served.

Every worker fits the preference model for itself, from the same rows and with the same result.
Populations are bred by whichever gets a group's lease, and all read them back.
"""

import asyncio
import logging
import secrets
import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any

from nlg_server.evolution.evidence import Feedback
from nlg_server.evolution.fitting import fit
from nlg_server.evolution.guidance import Guidance
from nlg_server.evolution.outcomes import NO_LESSON, lesson_of
from nlg_server.evolution.population import GroupKey
from nlg_server.service.bot import Bot
from nlg_server.service.generation import Generator
from nlg_server.service.learning.breeder import Breeder
from nlg_server.service.learning.moments import breeding_states, groups_of
from nlg_server.service.learning.pacing import Pace
from nlg_server.service.learning.signals import Counts, Inbox
from nlg_server.service.metrics import Meter
from nlg_server.store.errors import StoreError
from nlg_server.store.experiments import EXPERIMENTS
from nlg_server.store.feedback import FEEDBACK, RATINGS, Evidence, read_evidence, save_feedback
from nlg_server.store.guidance import held_by_task, hold_tastes, read_guidance, read_holds
from nlg_server.store.populations import POPULATIONS
from nlg_server.store.retention import ERASURES
from nlg_server.store.store import Store
from nlg_server.store.tallies import OUTCOMES, Tally, read_outcomes, save_tallies
from nlg_server.store.transaction import Transaction

logger = logging.getLogger(__name__)

_TALLY_SECONDS = 1.0
_TICK_SECONDS = 0.05
_RETRY_SECONDS = 1.0
_FIT_REST = 2.0
"""After a fit, the next waits at least this many times as long as that one took."""
_OUTCOMES_REST = 100.0
_SECONDS_A_JUDGEMENT = 0.004
"""The more is known, the less one thumb changes, and the longer it waits to be fitted."""
_EAGER_FITS = 15
"""The first thumbs teach most, as do the first after a change of taste: these wait for no lull."""
_SURPRISE_LIMIT = 3.0
_NEWS_SHARE = 0.04
"""Of the evidence. Less that is new re-ranks the prompts, but is not worth a generation."""
_GENERATIONS_PER_NEWS = 3
_SMALL_TASK_GROUPS = 11


class Learner:
    def __init__(self, store: Store, meter: Meter | None = None) -> None:
        """Make it before the store starts, so that the first reply already knows of bans."""
        self.store = store
        self.inbox = Inbox()
        self.guidance = Guidance()
        self.evidence = Evidence([], 0)
        self.bot: Bot
        self.generator: Generator
        self._meter = meter or Meter()
        self._lesson = NO_LESSON
        self._random = Random()
        self._breeder = Breeder(store.database, self._random)
        self._name, self._batches = secrets.token_hex(8), count(1)
        self._guidance_lock = threading.RLock()
        self._stale: set[str] = set()
        self._rests_until = {RATINGS: 0.0, FEEDBACK: 0.0, OUTCOMES: 0.0}
        self._bred_on: str | None = None
        self._bred_at_id = 0
        self._fits = 0
        self._searched = False
        self._to_breed: deque[tuple[GroupKey, int]] = deque()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="learner", daemon=True)
        watch = store.watcher.watch
        watch(OUTCOMES, lambda _: self._stale.add(OUTCOMES))
        watch(FEEDBACK, self._note_feedback)
        watch(POPULATIONS, self.load_guidance)
        watch(RATINGS, self._note_ratings)
        watch(ERASURES, self._note_ratings)
        watch(EXPERIMENTS, self._note_experiments)

    def generator_for(self, bot: Bot) -> Generator:
        """From now on it teaches this generator, which starts with all that has been learned."""
        generator = Generator(bot.planners, bot.config.evolution)
        with self._guidance_lock:
            generator.guidance = self.guidance
            if not self.guidance.taste.is_blank:
                generator.outdate()
                self._stale |= {FEEDBACK, OUTCOMES}  # Their settings may have been edited.
            self.bot, self.generator = bot, generator
        return generator

    def start(self) -> None:
        """In the event loop that serves, which alone touches the inbox's counts."""
        self._thread.start()
        self._submit_counts()

    def stop(self) -> None:
        """In the same loop, before the store stops."""
        self._stopped.set()
        self._submit_counts()
        self._thread.join(_RETRY_SECONDS)

    async def commit_feedback(self) -> bool:
        """Whether what the inbox held is now committed. If not, it is queued."""
        items = list(self.inbox.feedback)
        self.inbox.feedback.clear()
        committed = [await self.store.writer.commit(self._save, item) for item in items]
        if any(item.trains for item in items):
            self._stale.add(FEEDBACK)  # Sooner than the poll would tell.
        return all(committed)

    def _save(self, transaction: Transaction, items: list[Feedback]) -> None:
        new = save_feedback(transaction, items)
        transaction.after_commit.append(lambda: self._meter.count_feedback(new))

    def _submit_counts(self) -> None:
        if not self._stopped.is_set():
            asyncio.get_running_loop().call_later(_TALLY_SECONDS, self._submit_counts)
        responses, outcomes = self.inbox.counts
        # In an outage they go on adding up here, where they take no more room.
        if (responses or outcomes) and (self._stopped.is_set() or not self.store.writer.is_stalled):
            self.inbox.counts = Counts(Counter(), {})
            batch = next(self._batches)
            tally = Tally(self._name, batch, time.time(), responses, list(outcomes.values()))
            self.store.writer.submit(save_tallies, tally)

    def load_guidance(self, transaction: Transaction) -> None:
        with self._guidance_lock:
            before, holds = self.guidance, read_holds(transaction)
            for experiment_id, _, taste in holds:
                if taste is None:
                    self.store.writer.submit(hold_tastes, (experiment_id, before.taste.snapshot()))
            self._guide(read_guidance(transaction, before), held=held_by_task(holds, before.taste))
            for key, population in self.guidance.populations.items():
                if population is not before.populations.get(key):
                    self.generator.outdate(key)

    def _guide(self, guidance: Guidance, **changes: Any) -> None:
        self.generator.guidance = self.guidance = replace(guidance, **changes)

    def _note_feedback(self, transaction: Transaction) -> None:
        if self.store.watcher.has_tried.is_set():
            self._stale.add(FEEDBACK)
        else:
            self._fit(self._read_evidence(transaction))

    def _note_ratings(self, _: Transaction) -> None:
        """Or anything else that someone is waiting to see."""
        if self.store.watcher.has_tried.is_set():
            self._stale.add(RATINGS)

    def _note_experiments(self, transaction: Transaction) -> None:
        was_held = bool(self.guidance.held)
        self.load_guidance(transaction)
        if was_held:
            self._bred_on = None
            self._stale.add(FEEDBACK)

    def _run(self) -> None:
        fitting, breeding = Pace(time.monotonic()), Pace(time.monotonic())
        pause = 0.0
        while not self._stopped.wait(pause):
            generator = self.generator
            fitting.spend(generator.reranking_seconds)
            generator.reranking_seconds = 0.0
            if self.inbox.surprise > _SURPRISE_LIMIT:
                self.inbox.surprise, self._fits, self._rests_until[FEEDBACK] = 0.0, 0, 0.0
            try:
                is_eager = RATINGS in self._stale or (
                    self._fits < _EAGER_FITS and FEEDBACK in self._stale
                )
                worked = self._refit() if is_eager else self._paced(fitting, self._refit)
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
        started = time.monotonic()
        known = len(self.evidence.judgements) if self._fits >= _EAGER_FITS else 0
        for topic, refit, rest, least_rest in (
            (RATINGS, self._refit_feedback, _FIT_REST, 0.0),
            (FEEDBACK, self._refit_feedback, _FIT_REST, _SECONDS_A_JUDGEMENT * known),
            (OUTCOMES, self._refit_outcomes, _OUTCOMES_REST, 0.0),
        ):
            if topic in self._stale and self._rests_until[topic] <= started:
                self._stale.remove(topic)
                spent = time.thread_time()
                try:
                    refit()
                except StoreError:
                    self._stale.add(topic)
                    raise
                seconds = max(rest * (time.thread_time() - spent), least_rest)
                self._rests_until[topic] = time.monotonic() + seconds
                return True
        return False

    def _refit_feedback(self) -> None:
        with self.store.database.reading() as transaction:
            evidence = self._read_evidence(transaction)
        self._fit(evidence)

    def _refit_outcomes(self) -> None:
        with self.store.database.reading() as transaction:
            outcomes = read_outcomes(transaction)
        before = self._lesson
        self._lesson = lesson_of(outcomes, self.bot.config.feedback.outcome_weight)
        if before.names or self._lesson.names:
            self._fit(self.evidence)

    def _read_evidence(self, transaction: Transaction) -> Evidence:
        return read_evidence(transaction, self.bot.config.feedback.conversation_weight)

    def _fit(self, evidence: Evidence) -> None:
        cap = self.bot.config.feedback.conversation_weight
        taste = fit(evidence.judgements, cap, self._lesson)
        self.evidence = evidence
        self._fits += 1
        if not (taste.is_blank and self.guidance.taste.is_blank):
            with self._guidance_lock:
                self._guide(self.guidance, taste=taste)
            self.inbox.taste = taste
        if taste.is_telling and self._has_news():
            self._plan_breeding()

    def _has_news(self) -> bool:
        evidence = self.evidence
        latest = evidence.judgements[-1:]
        new = evidence.newest_id - self._bred_at_id
        return (
            self._bred_on is None
            or not self._bred_on.endswith(self._lesson.name)
            or new >= max(_NEWS_SHARE * len(evidence.judgements), 1)
            or (new > 0 and latest[0].conversation is None)
        )

    def _plan_breeding(self) -> None:
        """The groups that were rated or served come first, and those still waiting before all."""
        self._bred_at_id = self.evidence.newest_id
        self._bred_on = f"{self._bred_at_id}/{self._lesson.name}"
        bot = self.bot
        keys = [key for key, _ in self._to_breed]
        keys += [(each.prompt.task, each.prompt.group) for each in self.evidence.judgements[::-1]]
        keys += [(state.goal.task, state.group) for state in self.generator.recent_states()]
        for task in {task: None for task, _ in keys if task in bot.planners}:
            groups = groups_of(bot, task)
            keys += groups if len(groups) <= _SMALL_TASK_GROUPS else []
        self._to_breed = deque((key, 1) for key in dict.fromkeys(keys))
        self.generator.outdate()

    def _evolve(self) -> bool:
        """All groups get one generation, and their tables a search, before any gets the rest.

        While nothing pleases, searching takes every other turn, as it finds news sooner.
        """
        self._searched = self.guidance.taste.curiosity == 1 and not self._searched
        if self._searched and self.generator.improve():
            return True
        if self._to_breed and self._to_breed[0][1] != 2:
            return self._breed_next()
        return self.generator.improve() or (bool(self._to_breed) and self._breed_next())

    def _breed_next(self) -> bool:
        key, nth = self._to_breed.popleft()
        with self._guidance_lock:
            bot, generator, guidance = self.bot, self.generator, self.guidance
        if key[0] not in bot.planners or guidance.holds(key[0]) or key in guidance.frozen:
            return True
        states = breeding_states(bot, key, generator.recent_states(), self._random)
        evidence = self._bred_on or ""
        if states and self._breeder.breed(generator, key, states, evidence, again=nth > 1):
            with self.store.database.reading() as transaction:
                self.load_guidance(transaction)
            if nth < _GENERATIONS_PER_NEWS:
                self._to_breed.insert(len(self._to_breed) if nth == 1 else 0, (key, nth + 1))
        return True
