"""A prompt that could be said in a state, with all that led to it."""

from typing import NamedTuple

from nlg_server.planning.interpreter import Plan
from nlg_server.planning.priors import Features
from nlg_server.planning.trees import Tree
from nlg_server.realization.symbols import Symbols
from nlg_server.realization.template import Template

MASKED = "(says "
"""The opening of a label that stands in for words which would give a value away."""


class Draft(NamedTuple):
    """A phrasal pattern, and what it is made of."""

    pattern: Symbols
    asks: tuple[str, ...]
    says: frozenset[str]
    features: Features
    opener: str = ""
    tree: Tree | None = None
    """None for a pattern that the designer wrote whole."""
    tree_id: str | None = None
    plan: Plan | None = None
    reveals_value: bool = False
    """It holds a statement written for one value, so its very words are the user's data."""
    joins: frozenset[str] = frozenset()
    """The plan's operators, in a draft that is kept without its plan to save room."""


class Wording(NamedTuple):
    """One realisation of a pattern."""

    template: Template
    features: Features
    prior: float


class Candidate(NamedTuple):
    draft: Draft
    wording: Wording
    prior: float

    @property
    def features(self) -> Features:
        return self.draft.features | self.wording.features

    @property
    def text(self) -> str:
        """With `{slot}` for each value. Pins and bans name it so."""
        return self.wording.template.text

    @property
    def label(self) -> str:
        """Its text as it may be stored with a conversation."""
        if self.draft.reveals_value:
            said = " ".join(f"{{{slot}}}" for slot in sorted(self.draft.says))
            return f"{MASKED}{said})"
        return self.text
