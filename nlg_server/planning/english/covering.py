"""Verbs and subjects that take in the meaning of two others."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from typing import NamedTuple

from nlg_server.config.errors import ConfigError, Problem
from nlg_server.config.schema import CoveringSubjectConfig, CoveringVerbConfig, Kind
from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import Agreement, Complement, Complements, Subject
from nlg_server.planning.english.subjects import make_subject
from nlg_server.realization.inflection import Form, verb_lemma
from nlg_server.realization.symbols import Word, read_symbols

_COVERED = re.compile(rf"(?P<words>[a-z ]+?) *\{{(?P<kind>{'|'.join(Kind)})\}}")


class CoveringVerb(NamedTuple):
    lemma: str
    prepositions: Mapping[tuple[str, str, Kind], str]
    """For each verb, preposition and kind that it covers, the preposition that it takes."""

    @property
    def spans(self) -> bool:
        """It takes both "from" and "to", so a time beside it could belong to either end."""
        return {"from", "to"} <= set(self.prepositions.values())

    def restate(self, complements: Complements) -> Complements | None:
        """The complements as this verb takes them, if it takes them all."""
        restated = [self._restate(complement) for complement in complements]
        return None if None in restated else tuple(filter(None, restated))

    def _restate(self, complement: Complement) -> Complement | None:
        verb, preposition = complement.source
        if complement.kind is None or (complement.wh and preposition and not complement.stranded):
            return complement if verb == self.lemma else None
        if complement.wh and not preposition:
            return self._restate_bare_gap(complement)
        own = preposition if verb == self.lemma else None
        taken = self.prepositions.get((verb, preposition, complement.kind), own)
        if taken is None or (complement.stranded and taken not in {"from", "to", preposition}):
            return None
        is_object = not taken and complement.kind not in (Kind.DATE, Kind.TIME)
        return complement._replace(preposition=taken, is_object=is_object)

    def _restate_bare_gap(self, gap: Complement) -> Complement | None:
        """ "Where are you going?" shows no preposition, but "traveling" needs its "to"."""
        verb = gap.source[0]
        if verb == self.lemma:
            return gap._replace(preposition="", stranded=False)
        covered = self.prepositions.items()
        taken = next((to for (v, _, kind), to in covered if (v, kind) == (verb, gap.kind)), None)
        if taken is not None and gap.kind in (Kind.DATE, Kind.TIME):
            return None if gap.kind is Kind.TIME and self.spans else gap
        return gap._replace(preposition=taken, stranded=True) if taken in ("from", "to") else None


class Coverings:
    def __init__(
        self, verbs: Iterable[CoveringVerbConfig], subjects: Iterable[CoveringSubjectConfig]
    ) -> None:
        self.verbs = tuple(map(_covering_verb, verbs))
        self._subjects: dict[frozenset[str], Subject] = {}
        for entry in subjects:
            subject = make_subject(read_symbols(entry.subject))
            self._subjects.setdefault(frozenset(map(str.lower, entry.covers)), subject)

    def for_task(self, kinds: Iterable[Kind]) -> "Coverings":
        """Without what would leave unclear which of the task's dates or times is meant."""
        counts = Counter(kinds)
        unclear = {kind for kind in (Kind.DATE, Kind.TIME) if counts[kind] > 1}
        narrowed = copy(self)
        narrowed.verbs = tuple(
            verb._replace(
                prepositions={k: to for k, to in verb.prepositions.items() if k[2] not in unclear}
            )
            if verb.spans
            else verb
            for verb in self.verbs
        )
        return narrowed

    def subject_for(self, first: Subject, second: Subject) -> Subject | None:
        if listed := self._subjects.get(frozenset((first.key, second.key))):
            return listed
        unlisted = lexicon.PERSONAL_PRONOUNS | {"there"}
        if first.key in unlisted - {"you"} or second.key in unlisted or " and " in first.key:
            return None
        symbols = (*first.symbols, Word("and"), *second.symbols)
        return Subject(symbols, f"{first.key} and {second.key}", Agreement.PLURAL)


def _covering_verb(entry: CoveringVerbConfig) -> CoveringVerb:
    def refuse(message: str, remedy: str) -> ConfigError:
        return ConfigError(Problem(entry.where, message, remedy))

    if verb_lemma(entry.verb, Form.BASE) != entry.verb:
        raise refuse(f'"{entry.verb}" is not a plain verb.', 'Write one word, such as "travel".')
    prepositions = {}
    for covered, taken in entry.covers.items():
        match = _COVERED.fullmatch(covered.strip().lower())
        if match is None:
            raise refuse(
                f'"{covered}" is not a verb followed by a kind of slot.',
                'Write it like "go to {place}".',
            )
        if taken and taken not in lexicon.PREPOSITIONS:
            raise refuse(f'"{taken}" is not a preposition.', 'Use a word such as "to", or "".')
        words = match["words"].split()
        preposition = words.pop() if len(words) > 1 and words[-1] in lexicon.PREPOSITIONS else ""
        prepositions[" ".join(words), preposition, Kind(match["kind"])] = taken
    return CoveringVerb(entry.verb, prepositions)
