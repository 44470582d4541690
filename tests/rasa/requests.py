"""Requests in the shape that Rasa sends."""

import json

from nlg_server.rasa.protocol import decode_request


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
