"""A word-and-concept n-gram, scored by KenLM one token at a time."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import kenlm

from nlg_server.config.errors import ConfigError, Location, Problem
from nlg_server.config.schema import Kind
from nlg_server.realization.symbols import Attribute, Concept, Symbol, folded

Context: TypeAlias = Any
"""KenLM's state: all that it remembers of the tokens so far."""

END = "</s>"
# An ordinary token costs nothing, and a rarer one what its log10 probability falls short of this.
# A plain probability would always favour the shortest sentence, whatever it lacks.
ORDINARY = -0.3

_KINDS = frozenset(Kind)


def token_of(symbol: Symbol, classes: Mapping[str, str]) -> str:
    """A symbol as the n-gram sees it. A value is its slot's kind, such as `{place}`."""
    if isinstance(symbol, Attribute):
        slot = symbol.slot
        return f"{{{classes.get(slot) or (slot if slot in _KINDS else Kind.TEXT)}}}"
    return symbol.text if isinstance(symbol, Concept) else folded(symbol.text)


class NgramModel:
    def __init__(self, path: Path) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        # A mapped binary would crash the server when someone writes over the file.
        config.load_method = kenlm.LoadMethod.READ
        try:
            self._model = kenlm.Model(str(path), config)
        except (OSError, UnicodeDecodeError):
            message = "The file is missing, or is neither an ARPA file nor a KenLM binary."
            remedy = "Check its path, or build one with `nlg-server train -o FILE`."
            raise ConfigError(Problem(Location(path), message, remedy)) from None
        self.start: Context = kenlm.State()
        self._model.BeginSentenceWrite(self.start)

    def __contains__(self, token: str) -> bool:
        return token in self._model

    def score(self, context: Context, tokens: Iterable[tuple[str, bool]]) -> tuple[float, Context]:
        """The fluency of the tokens that are marked to count, and the context after them all."""
        fluency = 0.0
        score_token, new_state = self._model.BaseScore, kenlm.State
        for token, counts in tokens:
            following = new_state()
            probability = score_token(context, token, following)
            if counts and probability < ORDINARY:
                fluency += probability - ORDINARY
            context = following
        return fluency, context
