"""The `nlg` key of a generated reply. Rasa sends it back in every later request."""

import msgspec


class PromptRecord(msgspec.Struct, gc=False):
    """What was said and why. It names slots, and never holds their values."""

    source: str
    task: str
    intention: str
    group: int
    tree: str | None
    """None for a pattern that the designer wrote whole."""
    template: str
    asks: tuple[str, ...]
    says: tuple[str, ...]
    filled: tuple[str, ...]
    """The task's slots that had a value, which tells a later correction from a first answer."""


_decode = msgspec.json.Decoder(PromptRecord).decode


def read_record(raw: msgspec.Raw) -> PromptRecord | None:
    """None if the key is absent, or another server's."""
    try:
        return _decode(raw) if raw else None
    except msgspec.DecodeError:
        return None
