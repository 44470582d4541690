"""The request that Rasa sends to an NLG server. Old events, most of its bytes, stay undecoded."""

import json
from collections.abc import Iterable
from typing import Any

import msgspec

MAX_DEPTH = 100
"""Of the values that are decoded. Elsewhere the decoder's own recursion guard is the limit."""

# An action sends these with every response, empty unless it set them.
_MESSAGE_KEYS = frozenset(
    ["text", "buttons", "elements", "custom", "template", "image", "attachment"]
)
_CONTAINERS = frozenset([list, dict])
_TOO_DEEP = f"is nested more than {MAX_DEPTH} levels deep"


class BadRequestError(Exception):
    """The body is no NLG request. The message names the field, and never quotes a value."""


class _Named(msgspec.Struct, gc=False):
    name: str | None = None


class Tracker(msgspec.Struct, gc=False):
    sender_id: str = ""
    slots: dict[str, Any] = {}
    events: list[msgspec.Raw] = []
    active_loop: _Named | None = None
    stack: list[dict[str, Any]] | None = None
    """Rasa Pro's dialogue frames, the active one last."""

    @property
    def form(self) -> str | None:
        return self.active_loop.name if self.active_loop else None

    @property
    def form_or_flow(self) -> str | None:
        flow = self.flow_context().get("flow_id") if self.stack else None
        return self.form or (flow if isinstance(flow, str) else None)

    def flow_context(self) -> dict[str, Any]:
        """What Rasa Pro's templates call `context`. A collect step shows the frame below it."""
        context: dict[str, Any] = {}
        for frame in reversed(self.stack or ()):
            context.update(frame)
            if frame.get("type") != "pattern_collect_information":
                break
        return context


class NlgRequest(msgspec.Struct, gc=False):
    response: str
    tracker: Tracker
    arguments: dict[str, Any] = {}
    channel_name: str | None = None
    values: dict[str, Any] = {}
    """The slots overlaid with the arguments. Derived; read it only."""

    def __post_init__(self) -> None:
        self.values = slots = self.tracker.slots
        if self.arguments:
            self.values = slots | self.arguments
            for key in _MESSAGE_KEYS.intersection(slots):
                self.values[key] = self.values[key] or slots[key]


class _Body(msgspec.Struct, gc=False):
    response: str | None = None
    template: str | None = None  # The response's name up to Rasa 2.3.
    tracker: Tracker = msgspec.field(default_factory=Tracker)
    arguments: dict[str, Any] | None = None
    channel: _Named | None = None


_decode_body = msgspec.json.Decoder(_Body).decode


def decode_request(body: bytes) -> NlgRequest:
    try:
        fields = _decode(body)
    except msgspec.ValidationError as error:
        raise BadRequestError(f"The body is not an NLG request: {error}") from None
    except RecursionError:
        raise BadRequestError(f"The body {_TOO_DEEP}") from None
    response = fields.response or fields.template
    if not response:
        raise BadRequestError("The body is not an NLG request: `response` is missing or empty")
    arguments = fields.arguments or {}
    _check_depth(fields.tracker.slots.values(), "tracker.slots")
    if arguments:
        _check_depth(arguments.values(), "arguments")
    channel_name = fields.channel.name if fields.channel else None
    return NlgRequest(response, fields.tracker, arguments, channel_name)


def _decode(body: bytes) -> _Body:
    try:
        return _decode_body(body)
    except msgspec.ValidationError:
        raise
    except (msgspec.DecodeError, UnicodeDecodeError):
        return _decode_body(_as_strict_json(body))


def _as_strict_json(body: bytes) -> bytes:
    """Rasa writes NaN, and half an emoji if a user sent one. Both then stay in the tracker."""
    try:
        content = json.loads(body, parse_constant=lambda _: None)
        return json.dumps(content, ensure_ascii=False, allow_nan=False).encode(errors="replace")
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at character {error.pos}"
    except UnicodeDecodeError:
        cause = "it is not UTF-8"
    except ValueError:
        cause = "a number is out of range"
    raise BadRequestError(f"The body is malformed JSON: {cause}")


def _check_depth(values: Iterable[Any], field: str) -> None:
    for _ in range(MAX_DEPTH + 1):
        if _CONTAINERS.isdisjoint(map(type, values)):
            return
        values = [
            child
            for value in values
            if type(value) in _CONTAINERS
            for child in (value.values() if type(value) is dict else value)
        ]
    raise BadRequestError(f"A value in `{field}` {_TOO_DEEP}")
