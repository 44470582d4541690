"""A made-up conversation, recorded as Rasa would record it."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from nlg_server.experiments.assignment import Arm

Ask = Callable[[bytes], Mapping[str, Any]]
"""From the body of an NLG request to its reply."""


class Dialogue:
    """Rasa's side, which keeps the tracker."""

    def __init__(self, sender_id: str, ask: Ask) -> None:
        self.arm = Arm.CANNED
        self._ask = ask
        self._tracker: dict[str, Any] = {"sender_id": sender_id, "slots": {}, "events": []}

    def user(self, intent: str, slots: Mapping[str, object] | None = None) -> None:
        self._add("user", parse_data={"intent": {"name": intent}})
        for name, value in (slots or {}).items():
            self._tracker["slots"][name] = value
            self._add("slot", name=name, value=value)

    def loop(self, form: str | None) -> None:
        self._tracker["active_loop"] = {"name": form}
        self._add("active_loop", name=form)

    def bot(self, response: str) -> None:
        reply = self._ask(msgspec.json.encode({"response": response, "tracker": self._tracker}))
        if "nlg" in reply:
            self.arm = Arm.GENERATED
        self._add("bot", metadata={"utter_action": response, "nlg": reply.get("nlg")})

    def _add(self, kind: str, **fields: object) -> None:
        self._tracker["events"].append({"event": kind, **fields})
