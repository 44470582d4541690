"""Reads the verbs of a clause: auxiliaries, "want to", the main verb and its particle."""

from collections.abc import Sequence

from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import VerbGroup
from nlg_server.planning.english.words import UnsureError, can_be
from nlg_server.realization.inflection import Form, verb_lemma


def read_verb_group(words: Sequence[str]) -> tuple[VerbGroup, int]:
    """The verb group that opens these words, in statement order, and how many words it takes."""
    negated = words[1:2] == ["not"] and words[0] in lexicon.AUXILIARIES
    rest = [words[0], *words[2:]] if negated else list(words)
    lemma, past = _finite_verb(rest[0])
    written = rest[0] if past else ""
    if lemma == "do" and _lemma_at(rest, 1, Form.BASE):
        rest = rest[1:]
        lemma, written = rest[0], ""
    verbs = VerbGroup((), lemma, lemma, Form.BASE, past=past, negated=negated, written=written)
    while longer := _extended(verbs, rest[len(verbs.lead) + 1 :]):
        verbs = longer
    if verbs.lemma in lexicon.MODALS:
        raise UnsureError(f'no verb follows "{verbs.word}"')
    tail = rest[len(verbs.lead) + 1 :]
    if _opens_with_particle(verbs, tail):
        verbs = verbs._replace(particle=tail.pop(0))
    return verbs, len(words) - len(tail)


def _finite_verb(word: str) -> tuple[str, bool]:
    """Its lemma, and whether it is in the past tense."""
    if word in lexicon.FORMS_OF_BE:
        return "be", word in {"was", "were"}
    if word in lexicon.MODALS:
        return word, False
    if word not in lexicon.SCOPED_WORDS and word != "be":
        # "saw", "fell" and "found" are verbs of their own too, but seldom.
        is_past = word != "lay" and verb_lemma(word, Form.PAST) not in (None, word)
        for form in (Form.PAST,) if is_past else (Form.BASE, Form.THIRD_PERSON):
            if lemma := verb_lemma(word, form):
                return lemma, form is Form.PAST
    raise UnsureError(f'"{word}" stands where the verb should be')


def _lemma_at(words: Sequence[str], index: int, form: Form) -> str | None:
    if index >= len(words) or words[index] in lexicon.SCOPED_WORDS:
        return None
    word = words[index]
    if word in lexicon.PREPOSITIONS or word in lexicon.PARTICLES:
        return None
    # The dictionary has "got", "learnt" and "lit" as past tenses only.
    return verb_lemma(word, form) or (
        verb_lemma(word, Form.PAST) if form is Form.PARTICIPLE else None
    )


def _extended(verbs: VerbGroup, following: Sequence[str]) -> VerbGroup | None:
    """The group with its last verb turned into a helper of the next, if it is one."""

    def then(index: int, form: Form) -> VerbGroup | None:
        lemma = _lemma_at(following, index, form)
        if lemma is None:
            return None
        lead = (*verbs.lead, verbs.word, *following[:index])
        return verbs._replace(lead=lead, lemma=lemma, word=following[index], form=form)

    if verbs.lemma in lexicon.MODALS:
        return then(0, Form.BASE)
    if verbs.lemma == "be":
        return then(0, Form.GERUND) or then(0, Form.PARTICIPLE) or _adjective(verbs, following)
    if verbs.lemma in lexicon.CHAINING_VERBS and following[:1] == ["to"]:
        return then(1, Form.BASE)
    if verbs.lemma == "have" and verbs.form is Form.BASE:
        return then(0, Form.PARTICIPLE)
    return None


def _adjective(verbs: VerbGroup, following: Sequence[str]) -> VerbGroup | None:
    """ "is allergic to" and "is valid on" join as verbs do."""
    if not following or following[0] in lexicon.FUNCTION_WORDS | lexicon.SCOPED_WORDS:
        return None
    word, after = following[0], following[1:2]
    if not can_be(word, "ADJ") or not lexicon.PREPOSITIONS.issuperset(after):
        return None
    return verbs._replace(lead=(*verbs.lead, verbs.word), lemma=word, word=word, form=None)


def _opens_with_particle(verbs: VerbGroup, tail: Sequence[str]) -> bool:
    if not tail or verbs.lemma == "be":
        return False
    if tail[0] == "in":
        before_object = tail[1:] and tail[1] not in lexicon.PREPOSITIONS
        return verbs.lemma in lexicon.VERBS_WITH_PARTICLE_IN and not before_object
    return tail[0] in lexicon.PARTICLES and tail[1:2] != ["of"]
