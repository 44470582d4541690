"""JSON replies, and the statuses that errors become."""

import logging
from asyncio import CancelledError
from typing import Any

import msgspec
from sanic import HTTPResponse, Request
from sanic.exceptions import SanicException

from nlg_server.config.errors import ConfigError
from nlg_server.rasa.protocol import BadRequestError
from nlg_server.service.experiments.errors import (
    ConflictError,
    ExperimentError,
    UnknownExperimentError,
)
from nlg_server.service.learning.errors import LearningError, NotFoundError
from nlg_server.service.preview.scenes import SceneError
from nlg_server.service.studio.errors import StaleFileError, StudioError
from nlg_server.store.errors import StoreError

logger = logging.getLogger(__name__)

_encode = msgspec.json.Encoder().encode
# Their messages are written for the caller. Subclasses come first.
_STATUSES = (
    (BadRequestError, 400),
    (UnknownExperimentError, 404),
    (ConflictError, 409),
    (ExperimentError, 400),
    (NotFoundError, 404),
    (LearningError, 400),
    (StaleFileError, 409),
    (StudioError, 400),
    (SceneError, 400),
    (ConfigError, 422),
    (StoreError, 503),
)


def json_reply(content: Any, status: int = 200) -> HTTPResponse:
    return HTTPResponse(_encode(content), status, None, "application/json")


def error_reply(request: Request, error: BaseException) -> HTTPResponse:
    for error_type, status in _STATUSES:
        if isinstance(error, error_type):
            return json_reply({"error": str(error)}, status)
    if isinstance(error, CancelledError):  # The caller hung up, or the server is stopping.
        return json_reply({"error": "The request was cancelled"}, 503)
    if isinstance(error, SanicException):
        # Sanic's own words for these two repeat the URL.
        messages = {404: "No such path; Rasa posts to /nlg", 405: "Wrong method for this path"}
        message = messages.get(error.status_code, str(error))
        reply = json_reply({"error": message}, error.status_code)
        reply.headers.update(error.headers)
        return reply
    logger.error("A request to %s failed.", request.name, exc_info=error)
    return json_reply({"error": "Internal error; see the server's log"}, 500)
