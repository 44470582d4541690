"""Runs the grammar backwards, to find the concepts in a sentence of the corpus."""

from collections.abc import Iterator

from nlg_server.realization.grammar import MOST_DEPTH, Grammar
from nlg_server.realization.symbols import Concept, Symbol, Symbols, Word, folded

_Trie = dict[str, "_Trie"]
_FINISHED = ""


class Parser:
    def __init__(self, grammar: Grammar) -> None:
        self._trie: _Trie = {}
        for name, rules in grammar.rules.items():
            for rule in (each for each in rules if each.symbols):
                node = self._trie
                for symbol in rule.symbols:
                    node = node.setdefault(_key(symbol), {})
                node.setdefault(_FINISHED, {})[f"<{name}>"] = {}

    def levels(self, symbols: Symbols, turn: int = 0) -> Iterator[Symbols]:
        """The sentence at each level above its words, with the longest matches as concepts.

        Where several concepts share a wording, successive values of `turn` give each its share.
        """
        seen = {symbols}
        for _ in range(MOST_DEPTH):
            symbols = self._reduced(symbols, turn)
            if symbols in seen:
                return
            seen.add(symbols)
            yield symbols

    def _reduced(self, symbols: Symbols, turn: int) -> Symbols:
        keys = [_key(symbol) for symbol in symbols]
        reduced: list[Symbol] = []
        start = 0
        while start < len(keys):
            symbol, end = symbols[start], start + 1
            node, place = self._trie.get(keys[start]), start + 1
            while node:
                if names := node.get(_FINISHED):
                    symbol, end = Concept(list(names)[turn % len(names)]), place
                node = node.get(keys[place]) if place < len(keys) else None
                place += 1
            reduced.append(symbol)
            start = end
        return tuple(reduced)


def _key(symbol: Symbol) -> str:
    return folded(symbol.text) if isinstance(symbol, Word) else symbol.text
