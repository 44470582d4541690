import logging
import socket
from types import SimpleNamespace

import httpx
import pytest
from sanic.exceptions import Forbidden

from nlg_server.web.access import Access
from nlg_server.web.logs import PrivateFormatter
from tests.rasa.requests import body
from tests.servers import running_server

TOKEN = "s3cret+/ &"
HI = body("utter_hi", {"name": "Private"})


@pytest.fixture(scope="module")
def server(greeting_domain):
    with running_server("-d", greeting_domain, env={"NLG_AUTH_TOKEN": TOKEN}) as server:
        yield server


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"params": {"token": TOKEN}}, 200),
        ({"headers": {"Authorization": f"Bearer {TOKEN}"}}, 200),
        ({"params": {"token": TOKEN}, "auth": ("for", "a proxy")}, 200),
        ({}, 401),
        ({"params": {"token": ""}}, 401),
        ({"params": {"token": TOKEN[:-1] + "é"}}, 401),
        ({"headers": {"Authorization": b"Bearer \xff"}}, 401),
        ({"headers": {"Authorization": f"Basic {TOKEN}"}}, 401),
    ],
)
def test_the_token_is_needed(server, options, status):
    assert server.http.post("/nlg", json=HI, **options).status_code == status


@pytest.mark.parametrize("path", ["/health", "/ready"])
def test_probes_need_no_token(server, path):
    assert server.http.get(path).status_code == 200


def test_no_token_or_value_reaches_the_log_or_an_error(server):
    url = httpx.URL(server.url)
    with socket.create_connection((url.host, url.port)) as hangs_up:
        hangs_up.sendall(b"POST /nlg?token=s3cret%2B%2F+%26 HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")
    params = {"token": TOKEN}
    errors = [
        server.http.post("/nlg", params=params, content='{"response": ["Private"]}'),
        server.http.get("/nlg", params=params),
        server.http.post("/missing", params=params, json=HI),
    ]
    assert [error.status_code for error in errors] == [400, 405, 404]
    assert server.reply(HI, params=params)["text"] == "Hi Private"
    written = server.log + "".join(error.text for error in errors)
    assert "s3cret" not in written
    assert "Private" not in written


def test_the_log_leaves_out_query_strings_and_exception_messages():
    error = KeyError("Private")
    record = logging.makeLogRecord(
        {"name": "sanic.error", "msg": "At /nlg?token=s3cret", "exc_info": (KeyError, error, None)}
    )
    assert PrivateFormatter().format(record) == "At /nlg\nTraceback:\nKeyError"


def test_with_no_token_other_websites_are_refused(greeting_domain):
    with running_server("-d", greeting_domain) as server:
        rebound = {"Origin": "http://example.org", "Host": "example.org"}
        tried = [{"Origin": server.url}, {"Origin": "http://example.org"}, rebound]
        replies = [server.http.post("/nlg", json=HI, headers=headers) for headers in tried]
    assert [reply.status_code for reply in replies] == [200, 403, 403]


def test_beyond_loopback_only_nlg_can_be_open():
    access, request = Access(token=None, loopback=False), SimpleNamespace(headers={})
    access.admit_to_nlg(request)
    with pytest.raises(Forbidden):
        access.admit(request)


def test_guarded_routes_need_the_token_too(greeting_domain, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sanic, nlg_server.web.app as app\n"
        "routes = sanic.Blueprint('extra')\n"
        "routes.add_route(lambda request: sanic.text('in'), '/extra')\n"
        "app._guarded_routes = lambda *_: [routes]\n"
    )
    env = {"PYTHONPATH": str(tmp_path), "NLG_AUTH_TOKEN": TOKEN}
    with running_server("-d", greeting_domain, env=env) as server:
        assert server.http.get("/extra").status_code == 401
        assert server.http.get("/extra", params={"token": TOKEN}).text == "in"
