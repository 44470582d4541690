"""Interpolated modified Kneser-Ney trigrams, as KenLM's lmplz estimates them, in ARPA form."""

from array import array
from collections.abc import Iterator, Sequence
from typing import TextIO

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.int64]
Reals = NDArray[np.float64]

# An n-gram is one integer, with this many bits for each word's number.
_BITS = 21
_MASK = (1 << _BITS) - 1
_UNKNOWN, _START, _END = 0, 1, 2
_FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)
_PENDING_TRIGRAMS = 1 << 22


class TrigramCounts:
    """Memory grows with the number of distinct trigrams, and not with the corpus."""

    def __init__(self) -> None:
        self.vocabulary = {"<unk>": _UNKNOWN, "<s>": _START, "</s>": _END}
        self._pending = array("q")
        self._keys: Keys = np.zeros(0, np.int64)
        self._counts: Keys = np.zeros(0, np.int64)

    def trigrams(self, tokens: Sequence[str]) -> list[int]:
        """A sentence's trigrams. The first has two start marks, and stands for a bigram."""
        vocabulary = self.vocabulary
        key, keys = (_START << _BITS) | _START, []
        for token in (*tokens, "</s>"):
            number = vocabulary.get(token)
            if number is None:
                number = vocabulary[token] = len(vocabulary)
                if number > _MASK:
                    raise OverflowError(f"more than {_MASK:,} different words")
            key = ((key & ((1 << 2 * _BITS) - 1)) << _BITS) | number
            keys.append(key)
        return keys

    def add(self, trigrams: Sequence[int]) -> None:
        self._pending.extend(trigrams)
        if len(self._pending) > _PENDING_TRIGRAMS:
            self.totals()

    def totals(self) -> tuple[Keys, Keys]:
        keys, counts = np.unique(np.array(self._pending, np.int64), return_counts=True)
        self._pending = array("q")
        self._keys, self._counts = _summed(
            np.concatenate([self._keys, keys]), np.concatenate([self._counts, counts])
        )
        return self._keys, self._counts


def write_arpa(counts: TrigramCounts, file: TextIO) -> list[int]:
    """Returns the number of n-grams of each order."""
    orders = _adjusted_counts(counts)
    words = list(counts.vocabulary)
    probabilities: list[Reals] = []
    backoffs = [np.ones(len(keys)) for keys, _ in orders]
    for order, (keys, adjusted) in enumerate(orders):
        contexts, context_of = np.unique(keys >> _BITS, return_inverse=True)
        discounts = _discounts(adjusted)[np.minimum(adjusted, 3)]
        totals = np.bincount(context_of, adjusted)
        left_over = np.bincount(context_of, discounts) / totals
        if order:
            shorter = orders[order - 1][0]
            lower = probabilities[-1][np.searchsorted(shorter, keys & ((1 << order * _BITS) - 1))]
            backoffs[order - 1][np.searchsorted(shorter, contexts)] = left_over
        else:
            lower = np.full(len(keys), 1 / (len(words) - 1))  # Nothing predicts the start mark.
        probabilities.append(
            (adjusted - discounts) / totals[context_of] + left_over[context_of] * lower
        )
    probabilities[0][_START] = 1
    sizes = [len(keys) for keys, _ in orders]
    file.write("\\data\\\n" + "".join(f"ngram {n}={size}\n" for n, size in enumerate(sizes, 1)))
    for order, (keys, _) in enumerate(orders):
        file.write(f"\n\\{order + 1}-grams:\n")
        file.writelines(_lines(order, keys, probabilities[order], backoffs[order], words))
    file.write("\n\\end\\\n")
    return sizes


def _summed(keys: Keys, counts: Keys) -> tuple[Keys, Keys]:
    distinct, place = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(place, counts, len(distinct)).astype(np.int64)


def _adjusted_counts(counts: TrigramCounts) -> list[tuple[Keys, Keys]]:
    """Below the top order an n-gram counts the words seen before it, unless it opens a sentence."""
    keys, raw = counts.totals()
    opens = (keys >> _BITS) == (_START << _BITS) | _START
    suffixes = keys & ((1 << 2 * _BITS) - 1)
    bigrams = _summed(suffixes, np.where(opens, raw, 1))
    size = len(counts.vocabulary)
    unigrams = np.arange(size, dtype=np.int64), np.bincount(bigrams[0] & _MASK, minlength=size)
    return [unigrams, bigrams, (keys[~opens], raw[~opens])]


def _discounts(adjusted: Keys) -> Reals:
    """For counts of 0, 1, 2, and 3 or more. A tiny corpus cannot estimate them."""
    seen = np.bincount(np.minimum(adjusted, 5), minlength=5)
    if seen[1:4].all():
        ratio = seen[1] / (seen[1] + 2 * seen[2])
        estimates = [k - (k + 1) * ratio * seen[k + 1] / seen[k] for k in (1, 2, 3)]
        if all(estimate > 0 for estimate in estimates):
            return np.array([0, *estimates])
    return np.array([0, *_FALLBACK_DISCOUNTS])


def _lines(
    order: int, keys: Keys, probabilities: Reals, backoffs: Reals, words: Sequence[str]
) -> Iterator[str]:
    columns = [((keys >> shift * _BITS) & _MASK).tolist() for shift in range(order, -1, -1)]
    scores = np.minimum(np.log10(probabilities), 0).tolist()
    for score, backoff, *numbers in zip(scores, np.log10(backoffs).tolist(), *columns, strict=True):
        text = " ".join([words[number] for number in numbers])
        yield f"{score:.6f}\t{text}\t{backoff:.6f}\n" if order < 2 else f"{score:.6f}\t{text}\n"
