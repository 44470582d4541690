"""A copy on disk of what a worker must know even if it starts while the database is down."""

from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar
from zlib import crc32

import msgspec

from nlg_server.config.replacing import replacing
from nlg_server.store.database import Database

Item = TypeVar("Item")


class LastCopy(Generic[Item]):
    def __init__(
        self, folder: Path, name: str, database: Database, shape: type[list[Item]]
    ) -> None:
        self._path = folder / f"{name}-{crc32(database.name.encode()):08x}.json"
        self._database = database
        self._shape = shape

    def read(self) -> list[Item] | None:
        """None if it is not known what the database holds."""
        if self._database.is_absent:
            return []
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=self._shape)
        except (OSError, msgspec.DecodeError):
            return None

    def write(self, items: list[Item]) -> None:
        with suppress(OSError):  # The folder may be read-only.
            self._path.parent.mkdir(exist_ok=True)
            with replacing(self._path) as draft:
                draft.write_bytes(msgspec.json.encode(items))
