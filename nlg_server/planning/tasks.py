"""A task's sentences, read and checked once, ready to be planned with."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import log10
from typing import NamedTuple

from nlg_server.config.errors import Location, Problem
from nlg_server.config.schema import Kind, PatternConfig, Phrase, SlotConfig, TaskConfig
from nlg_server.planning.english import lexicon
from nlg_server.planning.english.denials import denial
from nlg_server.planning.english.reference import Referents
from nlg_server.planning.kinds import infer_kind
from nlg_server.realization.symbols import Attribute, Concept, Symbols, Word, folded, read_symbols

MOST_SLOTS = 200
_ENGLISH_SHARE = 0.7
_ASKS_WHICH = re.compile(r"(?:Which|What) (\w+) (?:do|would|are|will) you ")


class Line(NamedTuple):
    """One sentence of the designer's."""

    symbols: Symbols
    where: Location
    score: float
    """log10 of its weight, against its heaviest alternative."""


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    kind: Kind
    statements: tuple[Line, ...]
    statements_by_value: Mapping[str, tuple[Line, ...]]
    questions: tuple[Line, ...]
    help: tuple[Line, ...]
    wording: Concept | None
    """The grammar's concept for its value, if the designer gave ways to say it."""

    @property
    def is_said(self) -> bool:
        return bool(self.statements or self.statements_by_value)

    def all_statements(self) -> Iterator[Line]:
        yield from self.statements
        for lines in self.statements_by_value.values():
            yield from lines


@dataclass(frozen=True, slots=True, eq=False)
class Task:
    name: str
    slots: Mapping[str, Slot]
    kinds: Mapping[str, Kind]
    nouns: Mapping[str, str]
    """What a named slot is the name of: "hotel", if its question is "Which hotel ...?"."""
    patterns: tuple[tuple[PatternConfig, Line], ...]
    english: bool
    referents: Referents


def read_task(config: TaskConfig, language: str | None) -> Task:
    english = _is_english(config, language)
    kinds = {
        name: slot.kind or infer_kind(name, (question.text for question in slot.questions))
        for name, slot in config.slots.items()
    }
    slots = {name: _slot(config.name, slot, kinds, english) for name, slot in config.slots.items()}
    patterns = tuple(
        (each, Line(read_symbols(each.phrase.text), each.phrase.where, log10(each.phrase.weight)))
        for each in config.patterns
    )
    nouns = {
        name: match[1].lower()
        for name, slot in config.slots.items()
        for question in slot.questions
        if (match := _ASKS_WHICH.match(question.text))
    }
    statements = [line.symbols for slot in slots.values() for line in slot.all_statements()]
    questions = (line.symbols for slot in slots.values() for line in slot.questions)
    referents = Referents(statements, questions, kinds)
    return Task(config.name, slots, kinds, nouns, patterns, english, referents)


def wording_concept(task: str, slot: str) -> str:
    return f"{task}.{slot}"


def phrases_of(slot: SlotConfig) -> Iterator[Phrase]:
    """The whole sentences that the designer wrote for a slot."""
    yield from slot.statements
    for phrases in slot.statements_by_value.values():
        yield from phrases
    yield from slot.questions
    yield from slot.help


def task_problems(config: TaskConfig) -> Iterator[Problem]:
    if len(config.slots) > MOST_SLOTS:
        message = f'Task "{config.name}" has more than {MOST_SLOTS} slots.'
        yield Problem(config.where, message, "Split it into several tasks.")
    for slot in config.slots.values():
        for phrase in phrases_of(slot):
            yield from _placeholder_problems(phrase, config)
        for phrase in (*slot.questions, *slot.help):
            if slot.name in _mentions(phrase):
                message = f'The question for "{slot.name}" says {{{slot.name}}}.'
                yield Problem(phrase.where, message, "Its value is not known yet: leave it out.")
        for phrase in slot.wording:
            if set(_mentions(phrase)) != {slot.name}:
                message = f'A wording of "{slot.name}" must say that slot and no other.'
                remedy = f"Use {{{slot.name}}}, or its parts, such as {{{slot.name}.name}}."
                yield Problem(phrase.where, message, remedy)
    for pattern in config.patterns:
        yield from _placeholder_problems(pattern.phrase, config)


def _mentions(phrase: Phrase) -> list[str]:
    return [symbol.slot for symbol in read_symbols(phrase.text) if isinstance(symbol, Attribute)]


def _placeholder_problems(phrase: Phrase, task: TaskConfig) -> Iterator[Problem]:
    names = [symbol.text for symbol in read_symbols(phrase.text) if isinstance(symbol, Attribute)]
    for name in sorted({name for name in names if names.count(name) > 1}):
        yield Problem(phrase.where, f"The sentence says {name} twice.", "Say each value once.")
    for name in dict.fromkeys(_mentions(phrase)):
        slot = task.slots.get(name)
        if slot is None:
            close = difflib.get_close_matches(name, task.slots, n=1)
            remedy = f"Did you mean {{{close[0]}}}?" if close else "Add it, with a statement."
            yield Problem(phrase.where, f'{{{name}}} is no slot of task "{task.name}".', remedy)
        elif not (slot.statements or slot.statements_by_value):
            message = f'The sentence says {{{name}}}, but "{name}" has no statement.'
            remedy = "Only a slot with a statement is ever said back, so give it one."
            yield Problem(phrase.where, message, remedy)


def _is_english(task: TaskConfig, language: str | None) -> bool:
    if language:
        return language.replace("-", "_").partition("_")[0].lower() == "en"
    words = [
        folded(symbol.text)
        for slot in task.slots.values()
        for phrase in phrases_of(slot)
        for symbol in read_symbols(phrase.text)
        if isinstance(symbol, Word) and symbol.text[0].isalpha()
    ]
    return sum(map(lexicon.is_english_word, words)) >= _ENGLISH_SHARE * len(words)


def _lines(phrases: Iterable[Phrase], final_mark: str) -> tuple[Line, ...]:
    phrases = tuple(phrases)
    heaviest = max((phrase.weight for phrase in phrases), default=1.0)
    return tuple(
        Line(_closed(phrase.text, final_mark), phrase.where, log10(phrase.weight / heaviest))
        for phrase in phrases
    )


def _closed(text: str, final_mark: str) -> Symbols:
    """A sentence written with no final mark would run into the next one."""
    symbols = read_symbols(text)
    last = symbols[-1]
    if isinstance(last, Concept) or not (isinstance(last, Attribute) or last.text[-1].isalnum()):
        return symbols
    opening = folded(symbols[0].text).partition("'")[0]
    asks = opening in lexicon.WH_WORDS or opening in lexicon.AUXILIARIES or final_mark != "?"
    return (*symbols, Word(final_mark if asks else ".", ""))


def _slot(task: str, config: SlotConfig, kinds: Mapping[str, Kind], english: bool) -> Slot:
    statements = _lines(config.statements, ".")
    by_value = {case: _lines(each, ".") for case, each in config.statements_by_value.items()}
    if statements and not any(_may_say(line, config.name) for line in statements):
        # "You want insurance." holds no value, so it is true only of a yes.
        denials = [(line, denial(line.symbols, kinds)) for line in statements if english]
        denied = tuple(line._replace(symbols=symbols) for line, symbols in denials if symbols)
        by_value = {"true": statements, "false": denied}
        statements = ()
    return Slot(
        config.name,
        kinds[config.name],
        statements,
        {case: lines for case, lines in by_value.items() if lines},
        _lines(config.questions, "?"),
        _lines(config.help, "?"),
        Concept(f"<{wording_concept(task, config.name)}>") if config.wording else None,
    )


def _may_say(line: Line, slot: str) -> bool:
    return any(
        isinstance(symbol, Concept) or (isinstance(symbol, Attribute) and symbol.slot == slot)
        for symbol in line.symbols
    )
