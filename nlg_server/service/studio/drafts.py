"""An unsaved config: a text, and the changes that a designer has made to its values."""

from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from nlg_server.service.studio.yaml_editing import with_value

_Item = str | int | float | bool | None
_Phrase = _Item | dict[str, _Item | list[_Item]]
_Key = Annotated[str, Meta(max_length=200)]


class Edit(Struct, forbid_unknown_fields=True):
    path: Annotated[tuple[_Key, ...], Meta(min_length=1, max_length=8)]
    value: _Phrase | Annotated[list[_Phrase], Meta(max_length=200)]
    """None removes the key."""


class Draft(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(max_length=500_000)]
    edits: Annotated[tuple[Edit, ...], Meta(max_length=250)] = ()

    def written(self) -> str:
        text = self.text.replace("\r\n", "\n").removeprefix("\ufeff")
        for edit in self.edits:
            text = _edited(text, edit.path, msgspec.json.encode(edit.value))
        return text


# While a designer types, all edits but the last stay the same from one request to the next.
@lru_cache(256)
def _edited(text: str, path: tuple[str, ...], value: bytes) -> str:
    decoded: Any = msgspec.json.decode(value)
    return with_value(text, path, decoded)
