"""`/api/config`, `/api/likeliest` and `/api/play`."""

import asyncio
import time
from pathlib import Path

from sanic import Blueprint, HTTPResponse, Request

from nlg_server.service.learning.learner import Learner
from nlg_server.service.reloading import POLL_SECONDS, LiveBot
from nlg_server.service.studio import play, review, writing
from nlg_server.service.studio.config_file import read_config_file
from nlg_server.service.studio.drafts import Draft
from nlg_server.service.studio.workbench import Workbench
from nlg_server.web.api import read_json
from nlg_server.web.desk import at_desk
from nlg_server.web.replies import json_reply

_RELOAD_SECONDS = 10


def writing_routes(config: Path, learner: Learner) -> Blueprint:
    routes = Blueprint("writing", url_prefix="/api")
    bench = Workbench(config, lambda: learner.bot, lambda: learner.guidance)

    @routes.get("/config")
    async def read(_: Request) -> HTTPResponse:
        return json_reply(await at_desk(read_config_file, config))

    @routes.put("/config")
    async def save(request: Request) -> HTTPResponse:
        """Answers once the new sentences are being served."""
        # The learner has the new bot sooner, while its first prompts are still being prepared.
        live: LiveBot = request.app.ctx.worker.live_bot
        saving, before = read_json(request, writing.Saving), live.bot
        saved = await at_desk(writing.save, bench, saving)
        deadline = time.monotonic() + _RELOAD_SECONDS
        while live.bot is before and time.monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS / 5)
        await asyncio.sleep(2 * POLL_SECONDS)  # The other workers look at their own times.
        return json_reply(saved)

    @routes.post("/config/outline")
    async def outline(request: Request) -> HTTPResponse:
        return json_reply(await at_desk(writing.outline, bench, read_json(request, Draft)))

    @routes.post("/config/preview")
    async def preview(request: Request) -> HTTPResponse:
        attempt = read_json(request, writing.Attempt)
        return json_reply(await at_desk(writing.try_out, bench, attempt))

    @routes.post("/config/review")
    async def changes(request: Request) -> HTTPResponse:
        return json_reply(await at_desk(review.review, bench, read_json(request, Draft)))

    @routes.get("/likeliest")
    async def likeliest(request: Request) -> HTTPResponse:
        return json_reply(await at_desk(review.likeliest, bench, request.args.get("task", "")))

    @routes.post("/play")
    async def converse(request: Request) -> HTTPResponse:
        return json_reply(await at_desk(play.play, bench, read_json(request, play.Script)))

    return routes
