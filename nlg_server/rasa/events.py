"""A tracker's events, decoded from the newest backwards and only as far as anyone looks."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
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

    __slots__ = ("_decoded", "_undecoded")

    def __init__(self, events: Sequence[msgspec.Raw]) -> None:
        self._undecoded = islice(reversed(events), MOST_EVENTS_READ)
        self._decoded: list[Event] = []
        self._decode_exchange()

    def __iter__(self) -> Iterator[Event]:
        # Most readers stop within the first part, where no Python code runs between events.
        count = len(self._decoded)
        return chain(self._decoded[:count], self._events_from(count))

    def _events_from(self, place: int) -> Iterator[Event]:
        while place < len(self._decoded) or self._decode_exchange():
            events = self._decoded[place:]
            place += len(events)
            yield from events

    def _decode_exchange(self) -> bool:
        """Back to a message of the user's and the bot's before it. False if nothing was left."""
        decoded = self._decoded
        count, passed_user = len(decoded), False
        for raw in self._undecoded:
            try:
                event = _decode(raw)
            except msgspec.DecodeError:
                continue  # A custom event may use these fields in a way of its own.
            kind = event.event
            if kind in _SESSION_STARTS:
                self._undecoded = islice((), 0)
                break
            decoded.append(event)
            if kind == "user":
                passed_user = True
            elif kind == "bot":
                event.record = read_record(event.metadata.nlg) if event.metadata else None
                if passed_user:
                    break
        return len(decoded) > count
