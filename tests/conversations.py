"""A stand-in for Rasa's side of a form, which records events as Rasa does."""

import json
from random import Random

import yaml

from nlg_server.rasa.protocol import decode_request
from nlg_server.service.bot import load_bot
from nlg_server.service.responder import Responder


def responder_for(folder, config, domain=None, seed=0):
    """`config` and `domain` are YAML text, or what it would load as."""
    for name, content in (("nlg.yml", config), ("domain.yml", domain or {"responses": {}})):
        text = content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False)
        (folder / name).write_text(text, encoding="utf-8")
    return Responder(load_bot(folder / "nlg.yml", [folder / "domain.yml"]), Random(seed))


class Conversation:
    def __init__(self, responder, form=None, sender="customer", channel="rest"):
        self.responder, self.form, self.sender, self.channel = responder, form, sender, channel
        self.slots = {}
        self.events = [{"event": "session_started"}]

    def user(self, intent="inform", **slots):
        parse_data = {"intent": {"name": intent, "confidence": 1.0}}
        message_id = f"{self.sender}-{len(self.events)}"
        self.events.append({"event": "user", "parse_data": parse_data, "message_id": message_id})
        return self.set(**slots)

    def set(self, **slots):
        self.slots |= slots
        self.events += [{"event": "slot", "name": n, "value": v} for n, v in slots.items()]
        return self

    def refuse(self, slot):
        """What a validator does with a bad answer."""
        self.events.append({"event": "bot", "text": "That will not do.", "metadata": {}})
        return self.set(**{slot: None})

    def body(self, response, **arguments):
        tracker = {
            "sender_id": self.sender,
            "slots": self.slots,
            "events": self.events,
            "active_loop": {"name": self.form} if self.form else {},
        }
        request = {"response": response, "arguments": arguments, "tracker": tracker}
        return json.dumps(request | {"channel": {"name": self.channel}}).encode()

    def peek(self, response, **arguments):
        """The reply, which leaves no trace in the conversation."""
        return self.responder.reply(decode_request(self.body(response, **arguments)))

    def bot(self, response, **arguments):
        reply = self.peek(response, **arguments)
        metadata = {"utter_action": response} | {k: v for k, v in reply.items() if k == "nlg"}
        self.events.append({"event": "bot", "text": reply.get("text"), "metadata": metadata})
        return reply

    def texts(self, response, draws=60, **arguments):
        return {self.peek(response, **arguments)["text"] for _ in range(draws)}
