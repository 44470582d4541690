"""What makes a reply good, whatever was asked."""

import msgspec

from nlg_server.rasa.prompt_record import PromptRecord
from nlg_server.service.metrics import Fallback


def check_reply(responder, reply):
    assert [key for key in responder.fallbacks if key[1] == Fallback.ERROR] == []
    sent = msgspec.json.decode(msgspec.json.encode(reply))
    assert isinstance(sent.get("text", ""), str)
    if "nlg" in sent:
        assert sent["text"].strip()
        assert msgspec.convert(sent["nlg"], PromptRecord).is_intact
