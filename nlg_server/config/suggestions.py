"""Remedies for a misspelt name."""

from collections.abc import Iterable
from difflib import get_close_matches

_MAX_LISTED = 12
_ALIKE = 0.65


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Name the closest of `known`, or else list them."""
    names = {candidate.casefold(): candidate for candidate in known}
    if closest := get_close_matches(name.casefold(), names, n=1, cutoff=_ALIKE):
        return f"Did you mean `{names[closest[0]]}`?"
    if not names:
        return "Define it first, or remove it."
    listed = ", ".join(f"`{candidate}`" for candidate in list(names.values())[:_MAX_LISTED])
    return f"Use one of {listed}{', ...' if len(names) > _MAX_LISTED else '.'}"
