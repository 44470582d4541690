"""Simulated raters. Each sees only a prompt's finished text, and has a hidden taste from 0 to 1."""

import re
from collections.abc import Callable
from random import Random
from typing import NamedTuple
from zlib import crc32

VALUES = {
    "origin": "Seoul",
    "destination": "Pusan",
    "date": "October 10",
    "departure_time": "9 AM",
    "arrival_time": "1 PM",
    "seat_class": "first class",
}
DRIFT_RATINGS = 60


def words(text):
    return re.findall(r"[\w']+", text.lower())


def sentences(text):
    return re.split(r"(?<=[.?]) ", text)


def said(text):
    return [slot for slot, value in VALUES.items() if value in text]


def within(value, best, reach):
    return max(0.0, 1 - abs(value - best) / reach)


def terse(text):
    return within(max(len(words(text)), 5), 5, 16)


def thorough(text):
    """All three known values, in few sentences."""
    return 0.7 * len(said(text)) / 3 + 0.3 * within(len(sentences(text)), 1, 3)


def chatty(text):
    """A friendly opener, a contraction, and just one value."""
    opener = text.startswith(("Got it", "All right"))
    return 0.35 * opener + 0.25 * ("'" in text) + 0.4 * within(len(said(text)), 1, 2)


def unrepetitive(text):
    """Two values and no word twice. No feature of the model sees repetition."""
    repeats = len(words(text)) - len(set(words(text)))
    return 0.6 * within(repeats, 0, 4) + 0.4 * within(len(said(text)), 2, 2)


def rhythmic(text):
    """Sentences of about ten syllables each, and early values. The model has neither feature."""
    syllables = [len(re.findall(r"[aeiouy]+", each.lower())) for each in sentences(text)]
    first = min((text.index(VALUES[slot]) for slot in said(text)), default=len(text))
    return 0.6 * min(within(each, 10, 10) for each in syllables) + 0.4 * (1 - first / len(text))


def capricious(text):
    """Seoul or Pusan but not both, and a whim about each sentence, which nothing predicts."""
    whim = crc32(text.encode()) % 100 / 100
    return 0.5 * (("Seoul" in text) != ("Pusan" in text)) + 0.25 * terse(text) + 0.25 * whim


class Rater(NamedTuple):
    taste: Callable[[str], float]
    noise: float
    """A standard deviation, in points out of 10."""
    first_taste: Callable[[str], float] | None = None
    """It turns into `taste` over the first ratings."""
    souring: float = 0.0
    """The points by which its scale sinks over those ratings, as the paper's raters' did."""

    def true_score(self, text):
        return 10 * self.taste(text)

    def rate(self, text, given: int, random: Random) -> int:
        drift = min(given / DRIFT_RATINGS, 1)
        liking = drift * self.taste(text) + (1 - drift) * (self.first_taste or self.taste)(text)
        score = 10 * liking - drift * self.souring + random.gauss(0, self.noise)
        return min(max(round(score), 0), 10)


RATERS = {
    "terse": Rater(terse, noise=1.0),
    "thorough": Rater(thorough, noise=2.0),
    "chatty": Rater(chatty, noise=1.5, souring=2.0),
    "changes its mind": Rater(thorough, noise=1.0, first_taste=terse),
    "unrepetitive": Rater(unrepetitive, noise=1.0, souring=1.0),
    "rhythmic": Rater(rhythmic, noise=1.0),
    "capricious": Rater(capricious, noise=1.5),
}
