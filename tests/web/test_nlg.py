import json
import socket

import httpx
import jsonschema
import pytest

from nlg_server.web.limits import MEGABYTE
from tests.rasa.requests import REPLY_SCHEMA, body
from tests.scrapes import scrape
from tests.servers import running_server

HI = body("utter_hi", {"name": "Zoë"})


@pytest.fixture(scope="module")
def server(greeting_domain):
    with running_server("-d", greeting_domain) as server:
        yield server


def test_a_reply_is_json(server):
    reply = server.http.post("/nlg", json=HI)
    assert (reply.json()["text"], reply.headers["content-type"]) == ("Hi Zoë", "application/json")
    assert server.reply(body("utter_restart")) == {}


def test_recorded_traffic_gets_replies_that_rasa_accepts(reference_data):
    folder = reference_data / "rasa-traffic"
    bodies = [json.loads(line) for line in (folder / "requests.jsonl").read_text().splitlines()]
    with running_server("-d", folder / "domain.yml") as server:
        replies = [server.reply(recorded) for recorded in bodies]
    for reply in replies:
        jsonschema.validate(reply, REPLY_SCHEMA)
    unanswered = {sent["response"] for sent, got in zip(bodies, replies, strict=True) if not got}
    assert len(replies) == 17
    assert unanswered == {"utter_default", "utter_not_in_domain", "utter_restart", "utter_back"}


@pytest.mark.parametrize(
    ("content", "named"),
    [("", "malformed"), ('{"response": 1}', "$.response"), ('{"a":' * 50_000, "nested")],
    ids=["empty", "shape", "depth"],
)
def test_a_bad_body_gets_a_400(server, content, named):
    reply = server.http.post("/nlg", content=content)
    assert reply.status_code == 400
    assert named in reply.json()["error"]


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(32 * MEGABYTE, 200), (32 * MEGABYTE + 1, 413)])
def test_a_tracker_may_be_as_large_as_the_limit(server, size, status, chunked):
    events = [{"event": "user", "text": "x" * 2000}] * 15_000
    content = json.dumps(body("utter_hi", events=events)).encode().ljust(size)
    chunks = (content[start : start + MEGABYTE] for start in range(0, size, MEGABYTE))
    assert server.http.post("/nlg", content=chunks if chunked else content).status_code == status


def test_too_large_a_body_is_refused_before_it_is_sent(server):
    url = httpx.URL(server.url)
    with socket.create_connection((url.host, url.port), timeout=10) as connection:
        connection.sendall(b"POST /nlg HTTP/1.1\r\nContent-Length: 9999999999\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_failure_in_generation_gives_the_canned_answer(greeting_domain, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "from nlg_server.service.responder import Responder\n"
        "Responder._generate = lambda self, request, *_: int(request.values['name'])\n"
    )
    with running_server("-d", greeting_domain, env={"PYTHONPATH": str(tmp_path)}) as server:
        assert server.reply(HI) == {"text": "Hi Zoë"}
        assert scrape(server)["nlg_fallbacks_total", "error"] == 1
        assert "ValueError" in server.log
        assert "Zoë" not in server.log
