"""Forms of English verbs and nouns, from lemminflect's dictionary."""

from enum import StrEnum
from functools import lru_cache

import lemminflect


class Form(StrEnum):
    """Verb forms, by their Penn Treebank tags."""

    BASE = "VB"
    THIRD_PERSON = "VBZ"
    PAST = "VBD"
    GERUND = "VBG"
    PARTICIPLE = "VBN"


_REMEMBERED_WORDS = 8192


@lru_cache(_REMEMBERED_WORDS)
def word_classes(word: str) -> frozenset[str]:
    """The open classes (NOUN, VERB, ADJ, ADV) that a lower-case word can belong to."""
    return frozenset(lemminflect.getAllLemmas(word))


@lru_cache(_REMEMBERED_WORDS)
def verb_lemma(word: str, form: Form) -> str | None:
    """The verb of which a lower-case word is the given form, if there is one."""
    for lemma in lemminflect.getAllLemmas(word, "VERB").get("VERB", ()):
        if word in lemminflect.getInflection(lemma, form.value, inflect_oov=False):
            return str(lemma)
    return None


@lru_cache(_REMEMBERED_WORDS)
def conjugate(lemma: str, form: Form) -> str:
    return str(lemminflect.getInflection(lemma, form.value)[0])


_IRREGULAR_SINGULARS = {"people": "person"}


@lru_cache(_REMEMBERED_WORDS)
def singular(noun: str) -> str:
    """The singular of a lower-case noun. Any other word comes back as it is."""
    if noun in _IRREGULAR_SINGULARS:
        return _IRREGULAR_SINGULARS[noun]
    return str(lemminflect.getAllLemmas(noun, "NOUN").get("NOUN", (noun,))[0])


def is_plural(noun: str) -> bool:
    return singular(noun) != noun


@lru_cache(_REMEMBERED_WORDS)
def plural(noun: str) -> str:
    """The plural of a lower-case noun. A word that is not in the dictionary comes back as it is."""
    if noun == "person":
        return "people"
    forms = lemminflect.getInflection(noun, "NNS", inflect_oov=False)
    return str(forms[0]) if forms and not is_plural(noun) else noun
