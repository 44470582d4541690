"""`POST /nlg`, the endpoint that Rasa calls."""

import logging

from sanic import Blueprint, HTTPResponse, Request

from nlg_server.rasa.protocol import decode_request
from nlg_server.web.access import Access
from nlg_server.web.limits import read_body
from nlg_server.web.replies import json_reply
from nlg_server.web.worker import Worker

logger = logging.getLogger(__name__)


def nlg_routes(worker: Worker, access: Access, max_bytes: int) -> Blueprint:
    routes = Blueprint("nlg")

    @routes.post("/nlg", stream=True)
    async def reply(request: Request) -> HTTPResponse:
        access.admit_to_nlg(request)
        asked = decode_request(await read_body(request, max_bytes))
        try:
            message = worker.responder.reply(asked)
            if worker.learner and worker.learner.inbox.feedback:
                await worker.learner.commit_feedback()
            return json_reply(message)
        except Exception:
            # On any error status Rasa says nothing at all.
            logger.exception("A reply failed, so the canned answer goes out.")
            return json_reply(worker.canned.answer(asked, worker.random).message)

    return routes
