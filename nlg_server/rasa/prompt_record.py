"""The `nlg` key of a generated reply. Rasa sends it back in every later request."""

from hashlib import blake2b

import msgspec


class PromptRecord(msgspec.Struct, gc=False, frozen=True):
    """What was said and why. It names slots, and never holds their values."""

    source: str
    task: str
    intention: str
    group: int
    tree: str | None
    """None for a pattern that the designer wrote whole, and where it would give a value away."""
    template: str
    asks: tuple[str, ...]
    says: tuple[str, ...]
    filled: tuple[str, ...]
    """The task's slots that had a value, which tells a later correction from a first answer."""
    new: tuple[str, ...] = ()
    """The sayable slots that the user had just given."""
    repeat: str = "no"
    form: tuple[str, ...] = ()
    """The joint operators that took effect, and how it was framed."""
    leaning: float = 0.0
    """What the planner thought of its content and length, before any feedback."""
    id: str = ""
    """A checksum of all but `filled`, which also names the prompt."""

    def sealed(self) -> "PromptRecord":
        fields = msgspec.json.encode(msgspec.structs.replace(self, filled=(), id=""))
        return msgspec.structs.replace(self, id=blake2b(fields, digest_size=8).hexdigest())

    @property
    def is_intact(self) -> bool:
        """Whether it came back undamaged. The checksum has no key, so it proves no origin."""
        return self.sealed().id == self.id


_decode = msgspec.json.Decoder(PromptRecord).decode


def read_record(raw: msgspec.Raw) -> PromptRecord | None:
    """None if the key is absent, or another server's."""
    try:
        return _decode(raw) if raw else None
    except msgspec.DecodeError:
        return None
