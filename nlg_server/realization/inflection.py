"""Forms of English verbs and nouns, from lemminflect's dictionary."""

import re
from enum import StrEnum
from functools import lru_cache

from nlg_server.realization.dictionary import inflections, lemmas


class Form(StrEnum):
    """Verb forms, by their Penn Treebank tags."""

    BASE = "VB"
    THIRD_PERSON = "VBZ"
    PAST = "VBD"
    GERUND = "VBG"
    PARTICIPLE = "VBN"


_REMEMBERED_WORDS = 8192
_CONSONANT_AND_Y = re.compile(r"(?<=[^aeiou])y$")
# Where the dictionary's first choice is not the everyday one.
_PLURALS = {"person": "people", "penny": "pence", "bus": "buses", "euro": "euros"}
_SINGULARS = {many: one for one, many in _PLURALS.items()} | {
    "cookies": "cookie",
    "brownies": "brownie",
    "smoothies": "smoothie",
    "calories": "calorie",
    "bases": "base",
}
_LOOKS_PLURAL = re.compile(r"[\w-]{2,}[^\W\dsiu]s|[\w-]{3,}(?:ini|chi|shi|ti)s")


@lru_cache(_REMEMBERED_WORDS)
def word_classes(word: str) -> frozenset[str]:
    """The open classes (NOUN, VERB, ADJ, ADV) that a lower-case word can belong to."""
    return frozenset(lemmas(word.lower()))


@lru_cache(_REMEMBERED_WORDS)
def verb_lemma(word: str, form: Form) -> str | None:
    """The verb of which a lower-case word is the given form, if there is one."""
    for lemma in lemmas(word).get("VERB", ()):
        if word in ((lemma,) if form is Form.BASE else inflections(lemma).get(form, ())):
            return lemma
    return None


@lru_cache(_REMEMBERED_WORDS)
def conjugate(lemma: str, form: Form) -> str:
    if form is Form.BASE:
        return lemma
    if forms := inflections(lemma).get(form):
        return forms[0]
    if form is Form.THIRD_PERSON:
        return _with_s(lemma)
    if form is Form.GERUND:
        return re.sub(r"(?<=[^eoy])e$", "", lemma) + "ing"
    return _CONSONANT_AND_Y.sub("i", lemma).removesuffix("e") + "ed"


def _with_s(word: str) -> str:
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return f"{word}es"
    return _CONSONANT_AND_Y.sub("ie", word) + "s"


@lru_cache(_REMEMBERED_WORDS)
def singular(noun: str) -> str:
    """The singular of a lower-case noun. Any other word comes back as it is."""
    if noun in _SINGULARS:
        return _SINGULARS[noun]
    return lemmas(noun).get("NOUN", (noun,))[0]


def is_plural(noun: str) -> bool:
    return singular(noun) != noun


@lru_cache(_REMEMBERED_WORDS)
def counted_singular(noun: str) -> str:
    """As `singular`, for a word that a number shows to be a noun: "calzones", "add-ons"."""
    if noun in _SINGULARS or word_classes(noun) or not _LOOKS_PLURAL.fullmatch(noun):
        return singular(noun)
    first, hyphen, last = noun.rpartition("-")
    if hyphen and is_plural(last):
        return first + hyphen + singular(last)
    return noun[:-2] if noun.endswith(("sses", "xes", "ches", "shes")) else noun[:-1]


@lru_cache(_REMEMBERED_WORDS)
def plural(noun: str) -> str:
    """The plural of a lower-case noun. Any other word comes back as it is."""
    if noun in _PLURALS:
        return _PLURALS[noun]
    return noun if is_plural(noun) else inflections(noun).get("NNS", (noun,))[0]
