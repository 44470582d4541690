"""Fits the preference model to the stored evidence, and decides when that is due again."""

import time
from enum import Enum, auto

from nlg_server.config.schema import FeedbackConfig
from nlg_server.evolution.fitting import fit
from nlg_server.evolution.outcomes import NO_LESSON, lesson_of
from nlg_server.evolution.taste import Taste
from nlg_server.store.database import Database
from nlg_server.store.errors import StoreError
from nlg_server.store.feedback import Evidence, read_evidence
from nlg_server.store.tallies import read_outcomes

_EAGER_FITS = 15
"""The first thumbs teach most, as do the first after a change of taste: these wait for no lull."""
_SECONDS_A_JUDGEMENT = 0.004
"""The more is known, the less one thumb changes, and the longer it waits to be fitted."""


class Change(Enum):
    """The most pressing first."""

    EVERYTHING = auto()
    RATINGS = auto()
    """Or anything else that someone is waiting to see."""
    FEEDBACK = auto()
    OUTCOMES = auto()


_REST = {Change.EVERYTHING: 0, Change.RATINGS: 2, Change.FEEDBACK: 2, Change.OUTCOMES: 100}
"""After a fit, the next for the same change waits this many times as long as that one took."""


class Fitter:
    """Any thread may call `notice`. The rest is for one thread."""

    def __init__(self, database: Database) -> None:
        self.evidence = Evidence([], 0)
        self.lesson = NO_LESSON
        self._database = database
        self._changes = {Change.EVERYTHING}
        self._rests_until = dict.fromkeys(Change, 0.0)
        self._fits = 0

    def notice(self, change: Change) -> None:
        self._changes.add(change)

    def expect_a_new_taste(self) -> None:
        self._fits, self._rests_until[Change.FEEDBACK] = 0, 0.0

    @property
    def is_urgent(self) -> bool:
        changes = self._changes
        is_eager = self._fits < _EAGER_FITS and Change.FEEDBACK in changes
        return is_eager or Change.EVERYTHING in changes or Change.RATINGS in changes

    def refit(self, settings: FeedbackConfig) -> Taste | None:
        """For the most pressing change that is due. None if there is none, or it alters nothing."""
        now = time.monotonic()
        due = (each for each in Change if each in self._changes and self._rests_until[each] <= now)
        if (change := next(due, None)) is None:
            return None
        self._changes.remove(change)
        started = time.thread_time()
        try:
            taste = self.fit(settings, change)
        except StoreError:
            self._changes.add(change)
            raise
        rest = _REST[change] * (time.thread_time() - started)
        if change is Change.FEEDBACK:
            self._fits += 1
            if self._fits >= _EAGER_FITS:
                rest = max(rest, _SECONDS_A_JUDGEMENT * len(self.evidence.judgements))
        self._rests_until[change] = time.monotonic() + rest
        return taste

    def fit(self, settings: FeedbackConfig, change: Change = Change.EVERYTHING) -> Taste | None:
        had_lesson = bool(self.lesson.names)
        if change in (Change.EVERYTHING, Change.OUTCOMES):
            with self._database.reading() as transaction:
                outcomes = read_outcomes(transaction)
            self.lesson = lesson_of(outcomes, settings.outcome_weight)
        if change is not Change.OUTCOMES:
            with self._database.reading() as transaction:
                self.evidence = read_evidence(transaction, settings.conversation_weight)
        elif not (had_lesson or self.lesson.names):
            return None
        return fit(self.evidence.judgements, settings.conversation_weight, self.lesson)
