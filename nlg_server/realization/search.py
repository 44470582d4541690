"""Expands phrasal patterns through the grammar, left to right, while the n-gram prunes.

A derivation scores its pattern, its rules' weights and its fluency. That is the n-gram's score for
its words, and a share of the score for each concept in the company that its rule gives it.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from nlg_server.realization.grammar import Grammar, may_expand
from nlg_server.realization.ngram import END, Context, NgramModel, token_of
from nlg_server.realization.symbols import Attribute, Concept, Symbol, Symbols, Word

BEAM = 5
_MOST_BEAMS = 8
CONCEPT_WEIGHT = 0.25

Tokens = tuple[tuple[str, bool], ...]
Names = frozenset[str]

_CAPITAL = Word("")
"""Stands before a concept that opens a sentence, until its first word is known."""


class Pattern(NamedTuple):
    symbols: Symbols
    score: float = 0.0


class Realization(NamedTuple):
    symbols: Symbols
    score: float
    fluency: float


# Score, fluency, the n-gram's context, the symbols so far and the attributes among them.
_Hypothesis = tuple[float, float, Context, Symbols, Names]
_by_score = itemgetter(0)


class _Run(NamedTuple):
    """Terminals in a row."""

    symbols: Symbols
    tokens: Tokens
    attributes: Names


class _Body(NamedTuple):
    """A pattern, or the right side of a rule."""

    steps: tuple[tuple[_Run | Concept, Names], ...]
    """Each with the attributes that the steps after it could say."""
    outline: Tokens
    """It with its concepts unexpanded, as far as the last that the n-gram knows."""


class Realizer:
    def __init__(
        self, grammar: Grammar, model: NgramModel | None, classes: Mapping[str, str]
    ) -> None:
        """`classes` gives each slot's kind."""
        self._grammar, self._model = grammar, model
        self._token = lru_cache(1024)(lambda symbol: _known(token_of(symbol, classes), model))
        self._rules = lru_cache(1024)(self._compile_rules)

    def best(
        self, patterns: Sequence[Pattern], required: Names, n: int, beam: int | None = BEAM
    ) -> list[Realization]:
        """The n best texts that say exactly the required attributes. No beam, no pruning."""
        start = self._model.start if self._model else None
        width = beam and max(beam, n)
        finished: list[_Hypothesis] = []
        for pattern in patterns:
            if body := self._compile(pattern.symbols):
                opening: list[_Hypothesis] = [(pattern.score, 0.0, start, (), frozenset())]
                finished += self._expand(opening, body, required, frozenset(), (), width)
        ended = self._say(finished, _Run((), ((END, True),), frozenset()))
        distinct: dict[Symbols, Realization] = {}
        for score, fluency, _, marked, said in sorted(ended, key=_by_score, reverse=True):
            if said == required and len(distinct) < n:
                symbols = _with_capitals(marked)
                distinct.setdefault(symbols, Realization(symbols, score, fluency))
        return list(distinct.values())

    def fluency(self, symbols: Symbols) -> float:
        """Of a sentence as it stands."""
        tokens = (*map(self._token, symbols), (END, True))
        return self._model.score(self._model.start, tokens)[0] if self._model else 0.0

    def _expand(
        self,
        hypotheses: list[_Hypothesis],
        body: _Body,
        required: Names,
        later: Names,
        above: tuple[str, ...],
        width: int | None,
    ) -> list[_Hypothesis]:
        """`later` holds the attributes that could still be said once this body is done."""
        if body.outline and self._model:
            gains = [CONCEPT_WEIGHT * self._model.score(h[2], body.outline)[0] for h in hypotheses]
            hypotheses = [
                (h[0] + gain, h[1] + gain, h[2], h[3], h[4])
                for h, gain in zip(hypotheses, gains, strict=True)
            ]
        for step, after in body.steps:
            if isinstance(step, _Run):
                if not step.attributes <= required:
                    return []
                hypotheses = self._say(hypotheses, step)
                continue
            mark, ahead = (_CAPITAL,) * step.capital, later | after
            expanded: list[_Hypothesis] = []
            rules = self._rules(step.name, step.space) if may_expand(step.name, above) else ()
            for weight, rule in rules:
                chosen = [(h[0] + weight, h[1], h[2], h[3] + mark, h[4]) for h in hypotheses]
                expanded += self._expand(chosen, rule, required, ahead, (*above, step.name), width)
            due = required - ahead
            hypotheses = _pruned([each for each in expanded if due <= each[4]], width)
        return hypotheses

    def _say(self, hypotheses: list[_Hypothesis], run: _Run) -> list[_Hypothesis]:
        extended = []
        # Hypotheses that end in the same words share a context, and so a score.
        scored: dict[Context, tuple[float, Context]] = {None: (0.0, None)}
        for score, fluency, context, symbols, said in hypotheses:
            if run.attributes:
                if not said.isdisjoint(run.attributes):
                    continue
                said = said | run.attributes
            if self._model and context not in scored:
                scored[context] = self._model.score(context, run.tokens)
            gain, context = scored[context]
            extended.append((score + gain, fluency + gain, context, symbols + run.symbols, said))
        return extended

    def _compile_rules(self, name: str, space: str) -> list[tuple[float, _Body]]:
        bodies = (
            (rule.score, self._compile(_spaced(rule.symbols, space)))
            for rule in self._grammar.rules[name]
        )
        return [(weight, body) for weight, body in bodies if body]

    def _compile(self, symbols: Symbols) -> _Body | None:
        """None if it says an attribute twice."""
        steps: list[tuple[_Run | Concept, Names]] = []
        after: Names = frozenset()
        groups = [tuple(group) for _, group in groupby(symbols, _is_concept)]
        for group in reversed(groups):
            concepts = [symbol for symbol in reversed(group) if isinstance(symbol, Concept)]
            for concept in concepts:
                steps.append((concept, after))
                after = after.union(*self._grammar.attribute_sets(concept.name))
            if not concepts:
                names = [symbol.name for symbol in group if isinstance(symbol, Attribute)]
                if len(set(names)) < len(names):
                    return None
                steps.append((_Run(group, tuple(map(self._token, group)), frozenset(names)), after))
                after = after.union(names)
        outline = [(self._token(s)[0], _is_concept(s) and self._token(s)[1]) for s in symbols]
        while outline and not outline[-1][1]:
            outline.pop()
        return _Body(tuple(reversed(steps)), tuple(outline))


def _known(token: str, model: NgramModel | None) -> tuple[str, bool]:
    """An unknown token counts for nothing: most of a designer's nouns are new to the model."""
    return token, model is not None and token in model


def _is_concept(symbol: Symbol) -> bool:
    return isinstance(symbol, Concept)


def _spaced(symbols: Symbols, space: str) -> Symbols:
    return (symbols[0]._replace(space=space), *symbols[1:]) if symbols else ()


def _pruned(hypotheses: list[_Hypothesis], width: int | None) -> list[_Hypothesis]:
    """Only those that have said the same attributes compete, as the others have more to pay."""
    if width is None or len(hypotheses) <= width:
        return hypotheses
    rivals: dict[Names, list[Symbols]] = {}
    kept = []
    for hypothesis in sorted(hypotheses, key=_by_score, reverse=True):
        texts = rivals.setdefault(hypothesis[4], [])
        if len(texts) < width and hypothesis[3] not in texts:
            texts.append(hypothesis[3])
            kept.append(hypothesis)
    return kept[: width * _MOST_BEAMS]


def _with_capitals(marked: Symbols) -> Symbols:
    symbols: list[Symbol] = []
    opens = False
    for symbol in marked:
        if symbol is not _CAPITAL:
            if opens and isinstance(symbol, Word):
                symbol = Word(symbol.text[0].upper() + symbol.text[1:], symbol.space)
            symbols.append(symbol)
        opens = symbol is _CAPITAL
    return tuple(symbols)
