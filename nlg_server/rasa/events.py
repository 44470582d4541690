"""A tracker's events, decoded from the newest backwards and only as far as anyone looks."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from nlg_server.rasa.prompt_record import PromptRecord, read_record

MOST_EVENTS_READ = 400
_SESSION_STARTS = frozenset({"session_started", "restart"})


class Intent(msgspec.Struct, gc=False):
    name: str | None = None
    confidence: float | None = None


class _ParseData(msgspec.Struct, gc=False):
    intent: Intent | None = None
    entities: msgspec.Raw = msgspec.Raw()
    message_id: Any = None


class _Metadata(msgspec.Struct, gc=False):
    utter_action: str | None = None
    nlg: msgspec.Raw = msgspec.Raw()


class Event(msgspec.Struct, gc=False):
    event: str = ""
    name: str | None = None
    """Of the slot, action or form."""
    value: Any = None
    metadata: _Metadata | None = None
    parse_data: _ParseData | None = None
    message_id: Any = None
    timestamp: Any = None
    record: PromptRecord | None = None
    """What a generated prompt said. History reads it out of the metadata."""

    @property
    def response(self) -> str | None:
        """The name of the response that a bot event said."""
        return self.metadata.utter_action if self.metadata else None

    @property
    def intent(self) -> str | None:
        return self.parse_data.intent.name if self.parse_data and self.parse_data.intent else None


_decode = msgspec.json.Decoder(Event).decode


class History:
    """The current session's events, newest first. Each is decoded once, however many read it."""

    def __init__(self, events: Sequence[msgspec.Raw]) -> None:
        self._undecoded = reversed(events[-MOST_EVENTS_READ:])
        self._decoded: list[Event] = []

    def __iter__(self) -> Iterator[Event]:
        yield from self._decoded
        for raw in self._undecoded:
            try:
                event = _decode(raw)
            except msgspec.DecodeError:
                continue  # A custom event may use these fields in a way of its own.
            metadata = event.metadata
            event.record = read_record(metadata.nlg) if metadata and metadata.nlg else None
            if event.event in _SESSION_STARTS:
                self._undecoded = reversed(())
                return
            self._decoded.append(event)
            yield event
