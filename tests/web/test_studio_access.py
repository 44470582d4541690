import re
from types import SimpleNamespace

import pytest
from sanic import Sanic
from sanic.exceptions import Forbidden

from nlg_server.service.bot import load_bot
from nlg_server.service.reloading import LiveBot
from nlg_server.service.storage import open_database
from nlg_server.store.store import Store
from nlg_server.web.access import Access
from nlg_server.web.app import create_app
from nlg_server.web.studio_access import StudioAccess
from nlg_server.web.worker import Worker
from tests import hotel
from tests.servers import running_server

PATH = "/api/experiments"
FOREIGN = {"Origin": "https://elsewhere.example"}


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    return hotel.save_bot(tmp_path_factory.mktemp("hotel"))


@pytest.fixture(scope="module")
def local(config):
    with running_server("-c", config) as server:
        yield server


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        (FOREIGN, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"}, 403),
        ({"Host": "rebound.example", "Sec-Fetch-Site": "same-origin"}, 403),
        ({"Host": "["}, 403),
        ({"X-Forwarded-For": "192.0.2.1"}, 403),
    ],
)
def test_without_a_token_only_this_machines_own_pages_and_programs_get_in(local, headers, status):
    reply = local.http.get(PATH, headers=headers)
    assert reply.status_code == status
    assert "frame-ancestors 'none'" in reply.headers["content-security-policy"]


def test_every_route_of_the_api_and_the_studio_is_guarded(local, config):
    live_bot = LiveBot(lambda: load_bot(config, ()))
    worker = Worker(live_bot, Store(open_database(live_bot.bot.config, None)))
    app = create_app(worker, Access(), 1)
    Sanic.unregister_app(app)
    routes = [route for route in app.router.routes if route.path.startswith(("api", "studio"))]
    assert routes
    for route in routes:
        path = re.sub(
            r"<\w+:\(?(\w+)\|[^>]*>", r"\1", f"/{route.path}"
        )  # The first of its choices.
        path = re.sub(r"<[^>]*>", "1", path)
        for method in route.methods:
            assert local.http.request(method, path, headers=FOREIGN).status_code == 403, path


def test_the_studios_token_and_rasas_open_different_doors(config):
    with running_server("-c", config, "--auth-token", "rasa", "--studio-token", "team") as server:
        get = server.http.get
        assert get(PATH).headers["www-authenticate"].startswith("Basic")
        assert get(PATH, headers={"Authorization": "Bearer rasa"}).status_code == 401
        assert get(PATH, headers={"Authorization": "Basic é".encode()}).status_code == 401
        assert get(PATH, headers={"Authorization": "Bearer team"}).status_code == 200
        assert get(PATH, auth=("anyone", "team"), headers={"Host": "nlg.example"}).is_success
        assert get(PATH, auth=("anyone", "team"), headers=FOREIGN).status_code == 403
        assert server.http.post("/nlg?token=team", json={"response": "a"}).status_code == 401


@pytest.mark.parametrize("server", [Access(loopback=False), Access(token="rasa")])
def test_a_server_that_others_can_reach_needs_the_token(server):
    request = SimpleNamespace(headers={"host": "localhost"}, method="GET")
    with pytest.raises(Forbidden, match="--studio-token"):
        StudioAccess(server).admit(request)


def test_the_two_tokens_must_differ(config):
    result = hotel.run("serve", "-c", config, "--auth-token", "same", "--studio-token", "same")
    assert (result.exit_code, "of its own" in result.output) == (1, True)
