"""Requests in the shape that Rasa sends, and the shape of the replies that it accepts."""

import json

from nlg_server.rasa.protocol import decode_request

_OBJECTS = {"type": ["array", "null"], "items": {"type": "object"}}
REPLY_SCHEMA = {
    "type": "object",
    "properties": {
        "text": {"type": "string"},
        "id": {"type": ["string", "null"]},
        "image": {"type": ["string", "null"]},
        "custom": {"type": "object"},
        "attachment": {"type": ["object", "null"]},
        "buttons": _OBJECTS,
        "elements": _OBJECTS,
    },
}


def body(response, slots=None, arguments=None, channel="rest", **tracker):
    return {
        "response": response,
        "id": None,
        "arguments": arguments or {},
        "tracker": {"sender_id": "someone", "slots": slots or {}, "events": [], **tracker},
        "channel": {"name": channel},
    }


def request(*args, **kwargs):
    return decode_request(json.dumps(body(*args, **kwargs)).encode())
