"""`/api/ratings`, `/api/groups` and `/api/prompts`."""

from random import Random
from typing import Annotated

import msgspec
from sanic import Blueprint, HTTPResponse, Request

from nlg_server.service.learning import curation, inspection, rating
from nlg_server.service.learning.health import prompt_health
from nlg_server.service.learning.learner import Learner
from nlg_server.web.api import read_json, read_query
from nlg_server.web.desk import at_desk
from nlg_server.web.replies import json_reply


class _Query(msgspec.Struct, forbid_unknown_fields=True):
    task: str | None = None
    group: int | None = None
    count: Annotated[int, msgspec.Meta(ge=1, le=50)] = 5
    generation: curation.Generation | None = None
    days: Annotated[float, msgspec.Meta(gt=0, le=36_500)] = 30


def rating_routes(learner: Learner) -> Blueprint:
    routes = Blueprint("ratings", url_prefix="/api")

    @routes.get("/<kind:ratings|pairs>/next")
    async def next_items(request: Request, kind: str) -> HTTPResponse:
        asked = read_query(request, _Query)
        wanted = (asked.task, asked.group, asked.count, kind == "pairs")
        return json_reply(await at_desk(rating.items_to_rate, learner, *wanted, Random()))

    @routes.post("/ratings")
    async def rate(request: Request) -> HTTPResponse:
        given = read_json(request, rating.Rating)
        return json_reply({"id": await at_desk(rating.rate, learner, given)}, 201)

    @routes.post("/pairs")
    async def choose(request: Request) -> HTTPResponse:
        given = read_json(request, rating.Choice)
        return json_reply({"id": await at_desk(rating.choose, learner, given)}, 201)

    @routes.delete("/<kind:ratings|pairs>/<rating_id>", unquote=True)
    async def undo(_: Request, kind: str, rating_id: str) -> HTTPResponse:
        await at_desk(rating.undo, learner, rating_id)
        return json_reply({})

    @routes.get("/taste")
    async def taste(_: Request) -> HTTPResponse:
        return json_reply(rating.progress(learner))

    @routes.get("/prompts")
    async def prompts(request: Request) -> HTTPResponse:
        days = read_query(request, _Query).days
        return json_reply(await at_desk(prompt_health, learner.bot, learner.store.database, days))

    return routes


def group_routes(learner: Learner) -> Blueprint:
    routes = Blueprint("groups", url_prefix="/api/groups")
    one = "/<task>/<group:int>"

    @routes.get("/")
    async def summaries(request: Request) -> HTTPResponse:
        task = read_query(request, _Query).task
        return json_reply(await at_desk(inspection.summaries, learner, task))

    @routes.get(one, unquote=True)
    async def view(request: Request, task: str, group: int) -> HTTPResponse:
        generation = read_query(request, _Query).generation
        return json_reply(await at_desk(inspection.view_group, learner, (task, group), generation))

    @routes.get(f"{one}/lineage/<tree>", unquote=True)
    async def lineage(_: Request, task: str, group: int, tree: str) -> HTTPResponse:
        return json_reply(await at_desk(inspection.lineage, learner, (task, group), tree))

    @routes.post(f"{one}/marks", unquote=True)
    async def mark(request: Request, task: str, group: int) -> HTTPResponse:
        marking = read_json(request, curation.Marking)
        return json_reply(
            {"id": await at_desk(curation.mark, learner, (task, group), marking)}, 201
        )

    @routes.delete(f"{one}/marks/<mark_id>", unquote=True)
    async def unmark(_: Request, task: str, group: int, mark_id: str) -> HTTPResponse:
        await at_desk(curation.unmark, learner, (task, group), mark_id)
        return json_reply({})

    @routes.post(f"{one}/freeze", unquote=True)
    async def freeze(request: Request, task: str, group: int) -> HTTPResponse:
        frozen = read_json(request, curation.Freezing).frozen
        await at_desk(curation.freeze, learner, (task, group), frozen)
        return json_reply(inspection.summary(learner, (task, group)))

    @routes.post(f"{one}/rollback", unquote=True)
    async def roll_back(request: Request, task: str, group: int) -> HTTPResponse:
        generation = read_json(request, curation.RollBack).generation
        await at_desk(curation.roll_back, learner, (task, group), generation)
        return json_reply(inspection.summary(learner, (task, group)))

    return routes
