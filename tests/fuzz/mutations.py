"""Seeded damage to text and to JSON-like values. `FUZZ_ROUNDS=100` makes each test 100x as long."""

import os
import re
from copy import deepcopy
from random import Random

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))

MARKS = [
    *"{}<>[]()|.,;:!?'\"\u2019“”-—…/\\#&*%$@=~`_^+",
    *("{{", "}}", "{}", "{0}", "<>", "<A", "??", "...", "'s", "n't", " ", "\t", "\n", "\r"),
    *(
        "\0",
        "\x85",
        "\xa0",
        "\u200b",
        "\u2028",
        "\ufeff",
        "\u0301",
        "İ",
        "ß",
        "²",
        "٣",
        "서울",
        "🚆",
    ),
    *("<s>", "</s>", "<unk>", "${HOME}", "%s", "1", "3.5", "1st"),
]
ODD_TEXTS = [
    *("", " ", "\n", "\0", "{origin}", "{", "<OKAY>", "a" * 3000, "a b " * 300, "İ", "ß", "²", "٣"),
    *("0", "-1", "1e999", "nan", "1" * 5000, "1,000.50", "$", "$5", "true", "None", "\ud83d", "🚆"),
    *("0001-01-01", "9999-12-31T23:59:59-23:59", "0001-01-01T00:00:00+23:59", "2027-02-30"),
    *("2027-01-03T00:00:00.000+09:00", "24:00", "25:61", "12:30", "9am", "tomorrow", "on", "the"),
]
ODD_NUMBERS = [0, 1, -1, 2, 0.5, -0.0, 1e-320, 1e30, 1e308, -1e308, 2**31, 2**63, -(2**64), 10**400]
ODD_KEYS = ["value", "from", "to", "unit", "grain", "amount", "currency", "name", "text", "weight"]


def seeds(count):
    return range(count * ROUNDS)


def odd_value(random: Random, depth=0):
    kind = random.randrange(7 if depth < 2 else 5)
    if kind == 5:
        return [odd_value(random, depth + 1) for _ in range(random.randrange(4))]
    if kind == 6:
        keys = random.sample(ODD_KEYS, random.randrange(4))
        return {key: odd_value(random, depth + 1) for key in keys}
    special = [None, True, False, float("nan"), float("inf")]
    return random.choice([ODD_TEXTS, ODD_TEXTS, ODD_TEXTS, ODD_NUMBERS, special][kind])


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def damaged_value(random: Random, value, replacement=odd_value):
    """A copy with one part replaced, removed, wrapped, or overwritten with another part."""
    value = deepcopy(value)
    if places := list(_places(value)):
        (parent, key), (other, other_key) = random.choice(places), random.choice(places)
        match random.randrange(8):
            case 0:
                del parent[key]
            case 1:
                parent[key] = [parent[key]]
            case 2 | 3:
                parent[key] = deepcopy(other[other_key])
            case _:
                parent[key] = replacement(random)
    return value


def damaged_text(random: Random, text, words=()):
    """With one piece dropped, doubled, moved, replaced or put in, or with the end cut off."""
    pieces = re.findall(r"\{\w+\}|<\w+>|\w+|\W", text) or [""]
    at, other = random.randrange(len(pieces)), random.randrange(len(pieces))
    word = f" {random.choice(words)} " if words and random.random() < 0.7 else random.choice(MARKS)
    match random.randrange(9):
        case 0:
            del pieces[at]
        case 1:
            pieces[at:at] = pieces[at:other]
        case 2:
            pieces[at], pieces[other] = pieces[other], pieces[at]
        case 3:
            del pieces[min(at, other) : max(at, other)]
        case 4:
            del pieces[at:]
        case 5 | 6:
            pieces[at] = word
        case _:
            pieces.insert(at, word)
    return "".join(pieces)


def repeatedly(damage, random: Random, subject, *more, most=3):
    for _ in range(random.randint(1, most)):
        subject = damage(random, subject, *more)
    return subject
