"""`POST /nlg`, the endpoint that Rasa calls."""

from time import perf_counter

from sanic import Blueprint, HTTPResponse, Request
from sanic.exceptions import SanicException

from nlg_server.rasa.protocol import BadRequestError, decode_request
from nlg_server.web.access import Access
from nlg_server.web.limits import read_body
from nlg_server.web.replies import json_reply
from nlg_server.web.worker import Worker


def nlg_routes(worker: Worker, access: Access, max_bytes: int) -> Blueprint:
    routes = Blueprint("nlg")
    meter = worker.meter

    @routes.post("/nlg", stream=True)
    async def reply(request: Request) -> HTTPResponse:
        started = perf_counter()
        try:
            access.admit_to_nlg(request)
            asked = decode_request(await read_body(request, max_bytes))
        except (BadRequestError, SanicException) as error:
            meter.count_refusal(getattr(error, "status_code", 400))
            raise
        message = worker.responder.reply(asked)
        if worker.learner and worker.learner.inbox.feedback:
            await worker.learner.recorder.commit_feedback()
        encoded = json_reply(message)
        meter.count_reply(message, perf_counter() - started)
        return encoded

    return routes
