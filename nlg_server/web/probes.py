"""`GET /health` and `GET /ready`. They need no token, so they tell nothing about the bot."""

from sanic import Blueprint, HTTPResponse, Request

from nlg_server.web.replies import json_reply
from nlg_server.web.worker import Worker


def probe_routes(worker: Worker) -> Blueprint:
    routes = Blueprint("probes")

    async def health(_: Request) -> HTTPResponse:
        return json_reply({"status": "ok"})

    async def ready(_: Request) -> HTTPResponse:
        # Still ready after a broken edit: all replicas share it, and all still answer.
        return json_reply({"status": "ready", "edit_refused": bool(worker.live_bot.refusal)})

    routes.add_route(health, "/health", methods=["GET", "HEAD"])
    routes.add_route(ready, "/ready", methods=["GET", "HEAD"])
    return routes
