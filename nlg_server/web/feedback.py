"""`POST /feedback`, for a chat widget's thumbs and for actions. It takes Rasa's token."""

from datetime import UTC, datetime
from typing import Literal

import msgspec
from sanic import Blueprint, HTTPResponse, Request

from nlg_server.config.schema import TOP_SCORE
from nlg_server.evolution.evidence import Source
from nlg_server.rasa.prompt_record import read_record
from nlg_server.rasa.protocol import BadRequestError
from nlg_server.service.learning.learner import Learner
from nlg_server.service.learning.rating import Name, Score
from nlg_server.service.learning.signals import is_trusted
from nlg_server.web.api import read_json
from nlg_server.web.replies import json_reply
from nlg_server.web.worker import Worker


class Thumb(msgspec.Struct, forbid_unknown_fields=True):
    sender_id: Name
    thumb: Literal["up", "down"] | None = None
    score: Score | None = None
    nlg: msgspec.Raw = msgspec.Raw()
    response: Name | None = None
    message_id: Name | None = None
    """Reports with the same one count once. Without it, those on one prompt in one day do."""
    channel: Name | None = None


def feedback_routes(worker: Worker, learner: Learner) -> Blueprint:
    routes = Blueprint("feedback")

    @routes.post("/feedback")
    async def report(request: Request) -> HTTPResponse:
        told = read_json(request, Thumb)
        if (told.thumb is None) == (told.score is None):
            raise BadRequestError("Give either a `thumb` or a `score`")
        prompt = read_record(told.nlg)
        if prompt and not is_trusted(prompt, learner.bot.planners):
            raise BadRequestError("The `nlg` key is not as this server sent it")
        if not (prompt or told.response):
            raise BadRequestError("Give the prompt's `nlg` key, or a canned `response`'s name")
        score = TOP_SCORE * (told.thumb == "up") if told.score is None else told.score
        identity = told.message_id or (prompt.id if prompt else told.response, _today())
        item = worker.responder.signals.feedback(
            Source.WIDGET, identity, told.sender_id, told.channel, score, told.response, prompt
        )
        learner.inbox.feedback.append(item)
        committed = await learner.recorder.commit_feedback()
        return json_reply({"stored": committed, "trains": item.trains}, 201 if committed else 202)

    return routes


def _today() -> str:
    return datetime.now(UTC).date().isoformat()
