"""`/api/experiments`. The database is called in threads, so that `/nlg` never waits for it."""

import asyncio

from sanic import Blueprint, HTTPResponse, Request

from nlg_server.rasa.protocol import BadRequestError
from nlg_server.service.experiments import managing
from nlg_server.service.experiments.requests import Start, Stop
from nlg_server.service.experiments.spreadsheet import report_csv
from nlg_server.store.database import Database
from nlg_server.web.api import read_json
from nlg_server.web.replies import json_reply
from nlg_server.web.worker import Worker


def experiment_routes(worker: Worker, database: Database) -> Blueprint:
    routes = Blueprint("experiments", url_prefix="/api/experiments")

    @routes.get("/")
    async def list_all(_: Request) -> HTTPResponse:
        return json_reply(await asyncio.to_thread(managing.all_reports, database))

    @routes.post("/")
    async def start(request: Request) -> HTTPResponse:
        asked, tasks = read_json(request, Start), worker.live_bot.bot.config.tasks
        started = await asyncio.to_thread(managing.start_experiment, database, asked, tasks)
        await asyncio.sleep(managing.PICK_UP_SECONDS)
        return json_reply(started, 201)

    @routes.get("/<name>", unquote=True)
    async def report(request: Request, name: str) -> HTTPResponse:
        wanted = request.args.get("format", "json")
        if wanted not in ("json", "csv"):
            raise BadRequestError("The `format` is `json` or `csv`")
        found = await asyncio.to_thread(managing.report_on, database, name)
        if wanted == "csv":
            return HTTPResponse(report_csv(found), content_type="text/csv; charset=utf-8")
        return json_reply(found)

    @routes.post("/<name>/stop", unquote=True)
    async def stop(request: Request, name: str) -> HTTPResponse:
        await asyncio.to_thread(managing.stop_experiment, database, name, read_json(request, Stop))
        await asyncio.sleep(managing.PICK_UP_SECONDS)
        return json_reply(await asyncio.to_thread(managing.report_on, database, name))

    return routes
