"""Clauses as the joint operators see them."""

from enum import Enum, auto
from typing import NamedTuple

from nlg_server.config.schema import Kind
from nlg_server.planning.english.lexicon import MODALS, PLANNING_VERBS
from nlg_server.realization.inflection import Form, conjugate
from nlg_server.realization.symbols import Attribute, Symbols, folded


def key_of(symbols: Symbols) -> str:
    """A phrase as it is compared with others."""
    return " ".join([folded(symbol.text) for symbol in symbols])


def holds_value(symbols: Symbols) -> bool:
    return any(isinstance(symbol, Attribute) for symbol in symbols)


class Agreement(Enum):
    FIRST_SINGULAR = auto()
    THIRD_SINGULAR = auto()
    PLURAL = auto()
    """Also "you"."""


class Subject(NamedTuple):
    symbols: Symbols
    key: str
    agreement: Agreement
    pronoun: str | None = None
    """What may stand for it on a second mention."""
    contracted: bool = False
    """The designer wrote "We're" and not "We are"."""


class VerbGroup(NamedTuple):
    """The verbs of a clause. "would like to pick up" has the lead ("would", "like", "to")."""

    lead: tuple[str, ...]
    """The words before the main verb. The first is held as its lemma, as it must agree."""
    lemma: str
    """The main verb, or the adjective of "is valid on"."""
    word: str
    """The main verb as it stands after the lead."""
    form: Form | None
    """None for an adjective."""
    particle: str = ""
    past: bool = False
    negated: bool = False
    written: str = ""
    """The designer's spelling of a first verb in the past: "cancelled"."""

    @property
    def sense(self) -> str:
        """Tells "check in" from "check out", and "is sent" from "sends"."""
        passive = self.form is Form.PARTICIPLE and "be" in self.lead
        return f"{self.word if passive else self.lemma} {self.particle}".strip()

    @property
    def frame(self) -> tuple[object, ...]:
        """All of it but the main verb."""
        return self.lead, self.form, self.past, self.negated

    @property
    def progressive(self) -> bool:
        return self.form is Form.GERUND and self.lead == ("be",)

    @property
    def finite(self) -> str:
        return self.lead[0] if self.lead else self.lemma

    @property
    def inverts(self) -> bool:
        """Whether its first verb forms a question or a negation without "do"."""
        perfect = self.finite == "have" and bool(self.lead) and self.lead[1:2] != ("to",)
        return self.finite == "be" or self.finite in MODALS or perfect

    @property
    def states_a_plan(self) -> bool:
        """True of "leave", "are leaving", "will leave" and "would like to leave"."""
        allowed = PLANNING_VERBS | {"be", "going", "planning", "looking", "to", "will", "would"}
        return not (self.past or self.negated) and allowed.issuperset(self.lead)

    def with_verb(self, lemma: str) -> "VerbGroup":
        if lemma == self.lemma:
            return self
        word = conjugate(lemma, self.form or Form.BASE)
        return self._replace(lemma=lemma, word=word, particle="")


class Complement(NamedTuple):
    """An object or a prepositional phrase. In a question, the gap that is asked for is one too."""

    preposition: str
    symbols: Symbols
    """Without the preposition. Empty for a gap."""
    kind: Kind | None
    """Of the value that it holds or asks for. None if it has none, as in "a table"."""
    source: tuple[str, str]
    """The verb and the preposition that the designer wrote it with."""
    wh: Symbols = ()
    """The fronted phrase, such as "what time", if this is a gap."""
    stranded: bool = False
    """A gap whose preposition stays behind: "Where do you leave from?"."""
    is_object: bool = False


Complements = tuple[Complement, ...]


class Predicate(NamedTuple):
    verbs: VerbGroup
    conjuncts: tuple[Complements, ...]
    """One, or several joined by "and": "want | 2 tickets for Hamlet | good seats"."""
    open: bool = True
    """Whether it is understood well enough to take further complements."""


class Clause(NamedTuple):
    subject: Subject
    predicates: tuple[Predicate, ...]
    question: bool = False


class Whole(NamedTuple):
    """A sentence that stays as the designer wrote it."""

    symbols: Symbols
    reason: str
    conjoinable: bool = False
    """A plain question, which "and" can link to another."""


class Focus(Enum):
    """The thing that a sentence leaves in mind."""

    TOPIC = auto()
    OTHER = auto()


class Sentence(NamedTuple):
    clauses: tuple[Clause | Whole, ...]
    """One, or two joined by "and"."""
    question: bool
    slots: frozenset[str]
    """Those whose values it says."""
    refers_back: bool = False
    """The designer wrote it with a pronoun for something that it does not name."""
    focus: Focus | None = None
    names_topic: bool = False
    acknowledged: bool = False
    """A statement that is said back in passing, apart from the question."""
    additive: bool = False
    """A question that opens with "And" if a statement precedes it."""
    lead_in: Predicate | None = None
    """A statement said as a participle before the question: "Leaving at 9, when ...?"."""

    @property
    def is_plain(self) -> bool:
        """Whether other words can run on into it. A whole one may have an opener of its own."""
        first = self.clauses[0]
        return isinstance(first, Clause) or first.conjoinable

    @property
    def clause(self) -> Clause | None:
        """Its one analysed clause, if that is all there is to it."""
        first = self.clauses[0]
        alone = len(self.clauses) == 1 and self.lead_in is None
        return first if alone and isinstance(first, Clause) else None
