"""What a taste can be about. All of it is read off a prompt's value-free record.

Features are names, `family:detail`. A name that stands twice counts twice.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise
from sys import intern

from nlg_server.rasa.prompt_record import PromptRecord

Features = tuple[str, ...]

SPREADS = {
    "rater": 1.0,
    "moment": 0.4,
    "length": 0.1,
    "words_over": 0.3,
    "letters_over": 0.2,
    "shape": 0.6,
    "amount": 0.35,
    "content": 0.7,
    "slot": 0.6,
    "slot_age": 0.3,
    "word": 0.35,
    "pair": 0.18,
    "opens": 0.3,
    "form": 0.35,
}
"""How much a feature of each family may matter before any feedback: a deviation in log-odds."""

_TOKEN = re.compile(r"\{[^{}]*\}|\w+(?:'\w+)*|[^\w\s]")
_SENTENCE_ENDS = frozenset(".?!。\uff1f\uff01")
_MOST_STEPS = 40


def spread(feature: str) -> float:
    return SPREADS[feature.partition(":")[0]]


def features_of(prompt: PromptRecord) -> Features:
    return (
        moment_features(prompt.task, prompt.asks[:1], prompt.group)
        + content_features(prompt.says, prompt.new, prompt.form)
        + wording_features(prompt.template)
    )


def moment_features(task: str, asked: tuple[str, ...], group: int) -> Features:
    """Alike for all of a state's prompts. They take the blame for a question that nobody likes."""
    return (f"moment:{task} {' '.join(asked)}", f"moment:{task} {group}")


@lru_cache(2048)
def content_features(
    says: tuple[str, ...], new: tuple[str, ...], form: tuple[str, ...]
) -> Features:
    old = [slot for slot in says if slot not in new]
    omitted = [slot for slot in new if slot not in says]
    return _named(
        ["content:some value" if says else "content:no value"],
        ["amount:values"] * len(says),
        ["amount:old values"] * len(old),
        _steps("content:values over ", len(says), start=1, most=3),
        _steps("content:old values over ", len(old), most=1),
        _steps("content:new values left out over ", len(omitted), most=1),
        (f"slot:{slot}" for slot in says),
        (f"slot_age:{'old' if slot in old else 'new'} {slot}" for slot in says),
        (f"form:{each}" for each in form),
    )


@lru_cache(2048)
def wording_features(template: str) -> Features:
    tokens = _TOKEN.findall(template.lower().replace("\u2019", "'"))
    words = [token for token in tokens if token[0] == "{" or token[0].isalnum()]
    sentences = sum(map(_SENTENCE_ENDS.__contains__, tokens))
    sizes = _size_features(len(words), len(template) // 10, sentences, tokens.count("?"))
    return sizes + _named(
        ["shape:contraction"] * ("'" in "".join(words)),
        [f"word:{token}" for token in dict.fromkeys(tokens) if token[0] != "{"],
        [f"pair:{one} {other}" for one, other in dict.fromkeys(pairwise(words))],
        [f"opens:{word}" for word in words[:1]],
    )


@lru_cache(1024)
def _size_features(words: int, tens_of_letters: int, sentences: int, questions: int) -> Features:
    return _named(
        ["length:words"] * min(words or 1, _MOST_STEPS),
        _steps("words_over:", words, start=3),
        _steps("letters_over:", 10 * tens_of_letters + 1, start=20, step=10),
        _steps("shape:sentences over ", sentences, start=1),
        _steps("shape:questions over ", questions, start=1),
    )


def _steps(
    prefix: str, count: int, start: int = 0, step: int = 1, most: int = _MOST_STEPS
) -> Iterator[str]:
    """One feature for each threshold passed, so that a taste may be for a middling amount."""
    return (f"{prefix}{threshold}" for threshold in range(start, count, step)[:most])


def _named(*runs: Iterable[str]) -> Features:
    return tuple(map(intern, chain(*runs)))
