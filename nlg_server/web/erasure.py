"""`POST /api/erase`. The sender is in the body, since proxies log URLs."""

import asyncio

import msgspec
from sanic import Blueprint, HTTPResponse, Request

from nlg_server.service import storage
from nlg_server.store.database import Database
from nlg_server.web.api import read_json
from nlg_server.web.replies import json_reply


class _Erasure(msgspec.Struct):
    sender_id: str


def erasure_routes(database: Database) -> Blueprint:
    routes = Blueprint("erasure")

    @routes.post("/api/erase")
    async def erase(request: Request) -> HTTPResponse:
        sender_id = read_json(request, _Erasure).sender_id
        return json_reply({"erased": await asyncio.to_thread(storage.erase, database, sender_id)})

    return routes
