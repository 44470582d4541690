"""A finished sentence, compiled once, into which values are put last."""

from collections.abc import Mapping
from functools import lru_cache

from nlg_server.realization.agreement import agree
from nlg_server.realization.gaps import Gap
from nlg_server.realization.prepositions import fit_prepositions
from nlg_server.realization.shapes import Shape
from nlg_server.realization.surroundings import Opening
from nlg_server.realization.symbols import Attribute, Symbols, write_symbols
from nlg_server.realization.worded import Worded

_fit = lru_cache(4096)(Gap.fit)


class Template:
    """Words and attributes. `text` is the sentence with no values, and is safe to store."""

    __slots__ = ("_english", "_gaps", "_head", "_parts", "symbols", "text")

    def __init__(self, symbols: Symbols, english: bool) -> None:
        self.symbols = symbols
        self.text = write_symbols(symbols)
        self._english = english
        self._head: str | None = None

    def fill(self, values: Mapping[str, Worded]) -> str:
        """Raises KeyError for a slot or part that has no value."""
        text = self._compile() if self._head is None else self._head
        if self._parts:
            return self._fill_with_parts(values)
        for gap in self._gaps:
            text += _fit(gap, values[gap.slot])
        return text

    def _compile(self) -> str:
        """On first use, since most candidates are never drawn. Returns the text before a gap."""
        symbols, english = self.symbols, self._english
        places = [place for place, symbol in enumerate(symbols) if isinstance(symbol, Attribute)]
        starts = [*(Opening(symbols, place, english).start for place in places), len(symbols)]
        self._gaps = tuple(
            Gap(symbols, place, end, english) for place, end in zip(places, starts[1:], strict=True)
        )
        self._parts = tuple(gap for gap in self._gaps if gap.part)
        self._head = write_symbols(symbols[: starts[0]])
        return self._head

    def _fill_with_parts(self, values: Mapping[str, Worded]) -> str:
        """Planning knows no shape for a part, so the sentence agrees with it only now."""
        template = self
        if self._english:
            template = _agreeing(self, tuple([_member(gap, values).shape for gap in self._parts]))
        head = template._compile() if template._head is None else template._head
        return head + "".join([_fit(gap, _member(gap, values)) for gap in template._gaps])


def _member(gap: Gap, values: Mapping[str, Worded]) -> Worded:
    value = values[gap.slot]
    return (value.members or {})[gap.part] if gap.part else value


@lru_cache(1024)
def _agreeing(template: Template, shapes: tuple[Shape, ...]) -> Template:
    names = (f"{gap.slot}.{gap.part}" for gap in template._parts)
    by_name = dict(zip(names, shapes, strict=True))
    return Template(fit_prepositions(agree(template.symbols, by_name), by_name), english=True)
