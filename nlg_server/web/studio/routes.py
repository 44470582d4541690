"""`/studio` and its files, and `/api/studio`, which every server has."""

from pathlib import Path

from sanic import Blueprint, HTTPResponse, Request
from sanic.exceptions import NotFound

from nlg_server.service.studio.overview import overview
from nlg_server.web.replies import json_reply
from nlg_server.web.worker import Worker

_STATIC = Path(__file__).parent / "static"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def page_routes(worker: Worker) -> Blueprint:
    routes = Blueprint("studio")
    # Read once, so that no request names a path on disk or waits for one.
    files = {
        path.relative_to(_STATIC).as_posix(): (path.read_bytes(), _TYPES[path.suffix])
        for path in _STATIC.rglob("*")
        if path.suffix in _TYPES
    }

    @routes.get("/studio", name="page")
    @routes.get("/studio/<name:path>", name="file")
    async def file(_: Request, name: str = "") -> HTTPResponse:
        if (found := files.get(name or "index.html")) is None:
            raise NotFound
        return HTTPResponse(found[0], content_type=f"{found[1]}; charset=utf-8")

    @routes.get("/api/studio")
    async def about(_: Request) -> HTTPResponse:
        return json_reply(overview(worker.live_bot.bot, worker.live_bot.refusal))

    return routes
