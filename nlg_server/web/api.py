"""What the routes under `/api` share."""

from typing import TypeVar

import msgspec
from sanic import Request

from nlg_server.rasa.protocol import BadRequestError

Body = TypeVar("Body")

MOST_BODY_BYTES = 2**20


def read_json(request: Request, shape: type[Body]) -> Body:
    """An empty body is taken as `{}`."""
    if len(request.body) > MOST_BODY_BYTES:
        raise BadRequestError("The body is over the limit of 1 MB")
    try:
        return msgspec.json.decode(request.body or b"{}", type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = error if isinstance(error, msgspec.DecodeError) else "it is not plain UTF-8 JSON"
        raise BadRequestError(f"The body cannot be used: {cause}") from None


def read_query(request: Request, shape: type[Body]) -> Body:
    try:
        return msgspec.convert(dict(request.query_args), shape, strict=False)
    except msgspec.ValidationError as error:
        raise BadRequestError(f"The query cannot be used: {error}") from None
