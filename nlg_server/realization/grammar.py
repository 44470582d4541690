"""The weighted semantic grammar: concepts, and the rules that lexicalise them."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from math import log10
from typing import NamedTuple

from nlg_server.config.errors import ConfigError, Location, Problem
from nlg_server.config.schema import Phrase
from nlg_server.realization.symbols import Attribute, Concept, Symbols, read_symbols

MOST_DEPTH = 12
MOST_RECURSIONS = 2
"""How often a concept may occur inside itself."""
MOST_SYMBOLS = 200
MOST_EXPANSIONS = 20_000
"""Rules that the search may have to try for one concept."""
MOST_ATTRIBUTE_SETS = 256

AttributeSets = frozenset[frozenset[str]]
_NO_ATTRIBUTES: AttributeSets = frozenset({frozenset()})


class Rule(NamedTuple):
    symbols: Symbols
    score: float
    """log10 of its weight against the concept's heaviest, so many wordings cost nothing."""
    where: Location


class _Measure(NamedTuple):
    attribute_sets: AttributeSets
    """Empty if no expansion ends."""
    longest: int


class Grammar:
    def __init__(self, rules: Mapping[str, Sequence[Phrase]]) -> None:
        self.rules = {name: _rules(phrases) for name, phrases in rules.items()}
        phrases = (phrase for alternatives in rules.values() for phrase in alternatives)
        if problems := [problem for phrase in phrases for problem in self.undefined(phrase)]:
            raise ConfigError(*problems)
        if problems := list(self._endless()):
            raise ConfigError(*problems)
        self._measures = {name: self._measure(name, (), [MOST_EXPANSIONS]) for name in self.rules}

    def __contains__(self, name: object) -> bool:
        return name in self.rules

    def attribute_sets(self, name: str) -> AttributeSets:
        """Each set of attributes that some expansion of the concept says, once each."""
        return self._measures[name].attribute_sets

    def undefined(self, phrase: Phrase) -> list[Problem]:
        problems = []
        for symbol in read_symbols(phrase.text):
            if isinstance(symbol, Concept) and symbol.name not in self.rules:
                close = get_close_matches(symbol.name, self.rules, n=1)
                remedy = f"Did you mean <{close[0]}>?" if close else "Define it under `grammar`."
                problems.append(Problem(phrase.where, f"{symbol.text} has no rule.", remedy))
        return problems

    def _endless(self) -> Iterator[Problem]:
        ending: set[str] = set()
        for _ in range(MOST_DEPTH):
            ending |= {
                name
                for name, rules in self.rules.items()
                if any(ending.issuperset(_concepts(rule)) for rule in rules)
            }
        for name in self.rules.keys() - ending:
            yield Problem(
                self.rules[name][0].where,
                f"<{name}> never ends in words within {MOST_DEPTH} levels.",
                "Give it an alternative that does not lead back to itself.",
            )

    def _measure(self, name: str, above: tuple[str, ...], budget: list[int]) -> _Measure:
        """Walks the concept as the search would, so what passes here is safe to search."""
        sets: set[frozenset[str]] = set()
        longest = 0
        if not may_expand(name, above):
            return _Measure(frozenset(), 0)
        for rule in self.rules[name]:
            budget[0] -= 1
            own, length = _NO_ATTRIBUTES, 0
            for symbol in rule.symbols:
                part = _Measure(_NO_ATTRIBUTES, 1)
                if isinstance(symbol, Concept):
                    part = self._measure(symbol.name, (*above, name), budget)
                elif isinstance(symbol, Attribute):
                    part = _Measure(frozenset({frozenset({symbol.name})}), 1)
                own = frozenset(a | b for a in own for b in part.attribute_sets if not a & b)
                length += part.longest
                self._check((*above, name)[0], budget[0], length, len(own))
            sets |= own
            longest = max(longest, length if own else 0)
        return _Measure(frozenset(sets), longest)

    def _check(self, name: str, budget: int, length: int, attribute_sets: int) -> None:
        if budget < 0:
            excess = f"takes more than {MOST_EXPANSIONS:,} rules to expand"
        elif length > MOST_SYMBOLS:
            excess = f"can grow to more than {MOST_SYMBOLS} words"
        elif attribute_sets > MOST_ATTRIBUTE_SETS:
            excess = f"can say more than {MOST_ATTRIBUTE_SETS} different sets of values"
        else:
            return
        remedy = "Use fewer rules inside one another."
        raise ConfigError(Problem(self.rules[name][0].where, f"<{name}> {excess}.", remedy))


def may_expand(name: str, above: tuple[str, ...]) -> bool:
    """`above` names the concepts that it stands inside."""
    return len(above) < MOST_DEPTH and above.count(name) <= MOST_RECURSIONS


def _rules(phrases: Sequence[Phrase]) -> tuple[Rule, ...]:
    heaviest = max(log10(phrase.weight) for phrase in phrases)
    return tuple(
        Rule(read_symbols(phrase.text), log10(phrase.weight) - heaviest, phrase.where)
        for phrase in phrases
    )


def _concepts(rule: Rule) -> list[str]:
    return [symbol.name for symbol in rule.symbols if isinstance(symbol, Concept)]
