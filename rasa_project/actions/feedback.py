"""Reports a chat widget's thumb to the NLG server, which needs no action for feedback intents.

Copy it if your thumbs arrive in some other way, such as in a message's metadata.
"""

import asyncio
import json
import logging
import os
from typing import Any
from urllib.parse import urljoin
from urllib.request import Request, urlopen

from rasa_sdk import Action, Tracker
from rasa_sdk.executor import CollectingDispatcher

logger = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 2


class ReportThumb(Action):
    def name(self) -> str:
        return "action_report_thumb"

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[dict[str, Any]]:
        is_up = tracker.latest_message["intent"]["name"] == "thumbs_up"
        if said := _last_prompt(tracker.events):
            metadata = said.get("metadata") or {}
            report = {
                "sender_id": tracker.sender_id,
                "thumb": "up" if is_up else "down",
                "nlg": metadata.get("nlg"),
                "response": metadata.get("utter_action"),
                "message_id": str(said["timestamp"]),
                "channel": tracker.get_latest_input_channel(),
            }
            await asyncio.to_thread(_post, report)
        dispatcher.utter_message(response=f"utter_feedback_{'positive' if is_up else 'negative'}")
        return []


def _last_prompt(events: list[dict[str, Any]]) -> dict[str, Any] | None:
    """The last generated message in the bot's last turn, or else its last."""
    turn: list[dict[str, Any]] = []
    for event in reversed(events):
        if event["event"] == "bot":
            turn.append(event)
        elif event["event"] == "user" and turn:
            break
    generated = (said for said in turn if "nlg" in (said.get("metadata") or {}))
    return next(generated, turn[0] if turn else None)


def _post(report: dict[str, Any]) -> None:
    request = Request(urljoin(os.environ["NLG_URL"], "feedback"), json.dumps(report).encode())
    request.add_header("Content-Type", "application/json")
    if token := os.environ.get("NLG_AUTH_TOKEN"):
        request.add_header("Authorization", f"Bearer {token}")
    try:
        urlopen(request, timeout=_TIMEOUT_SECONDS).close()
    except OSError as error:
        logger.warning("A thumb was not reported: %s", error)
