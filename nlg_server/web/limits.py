"""Read a request's body, up to the server's limit."""

from typing import Any

from sanic import Request
from sanic.exceptions import PayloadTooLarge

MEGABYTE = 2**20
_DISCARDED_BYTES = 256 * MEGABYTE


async def read_body(request: Request, max_bytes: int) -> bytes:
    """For a route with `stream=True`, which can thus refuse a caller before it buffers anything."""
    stream: Any = request.stream
    chunks: list[bytes] = []
    # `request_bytes` is the declared length, or the sum of the chunks announced so far.
    while stream.request_bytes <= max_bytes:
        if not stream.request_body or (chunk := await stream.read()) is None:
            return b"".join(chunks)
        chunks.append(chunk)
    # Most clients send everything before they read, and would see a reset in place of the 413.
    # So Sanic may discard some more, after it has answered.
    stream.protocol.request_max_size = max_bytes + _DISCARDED_BYTES
    stream.keep_alive = False
    limit = f"{max_bytes / MEGABYTE:g} MB"
    raise PayloadTooLarge(f"The body is over the limit of {limit}; see --max-request-mb")
