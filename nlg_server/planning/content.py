"""What the designer's sentences can say in one state."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from nlg_server.config.schema import Intention
from nlg_server.planning.english.analysis import analyse_question, analyse_statement
from nlg_server.planning.english.answers import less_acknowledgement
from nlg_server.planning.english.clauses import Clause, Focus, Sentence, Whole
from nlg_server.planning.state import Known, Repeat, State
from nlg_server.planning.tasks import Line, Task
from nlg_server.realization.agreement import agree
from nlg_server.realization.grammar import Grammar
from nlg_server.realization.shapes import Number, Shape
from nlg_server.realization.symbols import Attribute, Concept, Symbol, Symbols

_bare = lru_cache(4096)(less_acknowledgement)


class Option(NamedTuple):
    """A sentence of the designer's whose values are all at hand."""

    sentence: Sentence
    score: float


class Content:
    def __init__(self, task: Task, grammar: Grammar, state: State) -> None:
        self.task = task
        self.state = state
        self._grammar = grammar
        self.known = {known.slot: known for known in state.known}
        self.shapes = {known.slot: known.shape for known in state.known}
        self._available = frozenset(name for known in state.known for name in _attributes(known))
        self._options: dict[tuple[str, bool], list[Option]] = {}

    @property
    def asked(self) -> tuple[str, ...]:
        goal = self.state.goal
        return goal.slots if goal.intention is Intention.REQUEST else ()

    @property
    def required(self) -> frozenset[str]:
        """The slots that every prompt must say."""
        return self.state.corrected if self.asked else frozenset(self.known)

    def questions(self, slot: str) -> Sequence[Option]:
        if (slot, True) not in self._options:
            entry = self.task.slots[slot]
            stuck = self.state.repeat is Repeat.STUCK and slot in self.asked
            helpful = self._usable(entry.help, slot, question=True) if stuck else []
            lines = entry.questions
            if self.task.english and (self.state.new or self.state.repeat is not Repeat.NO):
                # Not "Got it, 2 nights. Great! Which room?", nor "Great!" after a complaint.
                lines = tuple(each._replace(symbols=_bare(each.symbols)) for each in lines)
            self._options[slot, True] = helpful or self._usable(lines, slot, question=True)
        return self._options[slot, True]

    def statements(self, slot: str) -> Sequence[Option]:
        if (slot, False) not in self._options:
            entry, case = self.task.slots[slot], self.known[slot].case
            lines = entry.statements if case is None else entry.statements_by_value[case]
            self._options[slot, False] = self._usable(lines, slot, question=False)
        return self._options[slot, False]

    def lexicalize(self, symbols: Symbols) -> tuple[Symbols, frozenset[str]] | None:
        """The symbols with each value that has wordings as its concept, and the attributes to say.

        A concept says as much as is known: the station with its city, if there is one. None if a
        value is missing or would be said twice.
        """
        result: list[Symbol] = []
        said: set[str] = set()
        for symbol in symbols:
            if isinstance(symbol, Attribute) and (entry := self.task.slots.get(symbol.name)):
                symbol = entry.wording._replace(space=symbol.space) if entry.wording else symbol
            choices: Iterable[frozenset[str]] = ()
            if isinstance(symbol, Concept):
                choices = self._grammar.attribute_sets(symbol.name)
            elif isinstance(symbol, Attribute):
                choices = (frozenset((symbol.name,)),)
            if choices:
                possible = [each for each in choices if each <= self._available and not each & said]
                if not possible:
                    return None
                said |= max(possible, key=lambda each: (len(each), sorted(each)))
            result.append(symbol)
        return tuple(result), frozenset(said)

    def _usable(self, lines: Iterable[Line], slot: str, *, question: bool) -> list[Option]:
        options = []
        for line in lines:
            lexicalized = self.lexicalize(line.symbols)
            if lexicalized is None:
                continue
            slots = slots_of(lexicalized[1])
            if not question and self.known[slot].case is None and slot not in slots:
                continue
            shapes = tuple((name, self.shapes[name]) for name in sorted(slots))
            clause = _analysed(self.task, line.symbols, shapes, slot if question else None)
            said = slots if question else slots | {slot}
            sentence = Sentence((clause,), question, said, *_reference(self.task, line.symbols))
            options.append(Option(sentence, line.score))
        return options


def slots_of(attributes: Iterable[str]) -> frozenset[str]:
    return frozenset(name.partition(".")[0] for name in attributes)


def _attributes(known: Known) -> Iterable[str]:
    if known.shape.parts:
        return (f"{known.slot}.{part}" for part in known.shape.parts)
    return (known.slot,)


def analyse(task: Task, symbols: Symbols, asked: str | None) -> Clause | Whole:
    """Read a statement, or the question for the `asked` slot."""
    if not task.english:
        return Whole(symbols, "only English sentences are joined")
    if asked is None:
        return analyse_statement(symbols, task.kinds)
    return analyse_question(symbols, task.kinds, task.kinds[asked])


@lru_cache(4096)
def _reference(task: Task, symbols: Symbols) -> tuple[bool, Focus | None, bool]:
    if not task.english:
        return False, None, False
    refers_back = bool(task.referents.loose_pronoun(symbols))
    focus = task.referents.focus_of(symbols)
    return refers_back, focus, focus is Focus.TOPIC and not refers_back


@lru_cache(4096)
def _analysed(
    task: Task, symbols: Symbols, shapes: tuple[tuple[str, Shape], ...], asked: str | None
) -> Clause | Whole:
    clause = analyse(task, agree(symbols, dict(shapes)) if task.english else symbols, asked)
    # "no bags" is a negation and a list brings its own "and", so neither takes more beside it.
    crowded = any(shape.number in (Number.ZERO, Number.LIST) for _, shape in shapes)
    if crowded and isinstance(clause, Clause):
        return clause._replace(predicates=(clause.predicates[0]._replace(open=False),))
    return clause
