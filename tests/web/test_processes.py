import os
import signal
import socket

import httpx
import pytest

from tests.rasa.requests import body
from tests.servers import running_server, wait_until

HI = body("utter_hi", {"name": "Ann"})


def has_stopped(server):
    try:
        server.http.get("/health")
    except httpx.TransportError as error:
        return isinstance(error, httpx.ConnectError)
    return False


@pytest.mark.parametrize(("workers", "forked"), [(1, 0), (2, 2)])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly(greeting_domain, workers, forked, stop):
    with running_server("-d", greeting_domain, "--workers", workers) as server:
        wait_until(lambda: len(server.workers()) == forked)
        server.process.send_signal(stop)
        assert server.process.wait(20) == 0
        assert has_stopped(server)
        assert "Traceback" not in server.log


def test_a_caller_who_connected_before_the_stop_is_answered(greeting_domain):
    with running_server("-d", greeting_domain) as server:
        url = httpx.URL(server.url)
        with socket.create_connection((url.host, url.port), timeout=10) as connection:
            server.process.terminate()
            wait_until(lambda: has_stopped(server))
            connection.sendall(b'POST /nlg HTTP/1.1\r\nContent-Length: 16\r\n\r\n{"response":"a"}')
            assert connection.recv(100).startswith(b"HTTP/1.1 200")


def test_a_killed_worker_is_replaced_and_none_outlives_the_parent(greeting_domain):
    with running_server("-d", greeting_domain, "--workers", 2) as server:
        killed = min(server.workers())
        os.kill(killed, signal.SIGKILL)
        wait_until(lambda: len(server.workers() - {killed}) == 2)
        assert {server.reply(HI)["text"] for _ in range(20)} == {"Hi Ann"}
        server.process.kill()
        wait_until(lambda: has_stopped(server))


def test_every_worker_serves_an_edit_and_outlasts_a_broken_one(tmp_path):
    domain = tmp_path / "domain.yml"
    domain.write_text("responses: {utter_hi: [{text: one}]}")

    def said():
        return {server.reply(HI)["text"] for _ in range(20)}

    with running_server("-d", domain, "--workers", 2) as server:
        domain.write_text("responses: {utter_hi: [{text: two}]}")
        wait_until(lambda: said() == {"two"})
        domain.write_text("responses: {utter_hi: [{text: three")
        wait_until(lambda: said() and server.log.count("domain.yml:1: This is not valid") == 2)
        assert server.http.get("/ready").json() == {"status": "ready", "edit_refused": True}
        assert "three" not in said()
        domain.write_text("responses: {utter_hi: [{text: four}]}")
        wait_until(lambda: said() == {"four"})
