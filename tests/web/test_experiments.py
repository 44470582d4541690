from contextlib import ExitStack

import pytest

from nlg_server.experiments.assignment import Arm
from nlg_server.service.bot import load_bot
from tests import hotel
from tests.postgresql import PASSWORD
from tests.servers import running_server, wait_until
from tests.trials import exact_report, send_users


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    return hotel.save_bot(tmp_path_factory.mktemp("hotel"))


def arms_served(server, size=40):
    bodies = [
        {"response": "utter_ask_city", "tracker": {"sender_id": f"u{n}"}} for n in range(size)
    ]
    return ["nlg" in server.reply(body) for body in bodies]


def test_two_workers_count_exactly_and_find_the_winner_either_way(config, database_option):
    bot = load_bot(config, ())
    options = ("-c", config, "--database", database_option)
    with running_server(*options, "--workers", 2) as server:
        for winner in Arm:
            assert hotel.run("experiment", "start", winner, *options).exit_code == 0
            results = send_users(server, bot, winner)
            assert hotel.run("experiment", "stop", winner, *options).exit_code == 0
            assert exact_report(server, winner, results)[0]["verdict"] == winner


def test_the_api_starts_lists_reports_stops_and_erases(config, tmp_path):
    with running_server("-c", config, "--database", f"sqlite:///{tmp_path}/a.db") as server:
        get, post = server.http.get, server.http.post
        assert get("/api/experiments").json() == []
        assert post("/api/experiments", json={"name": "café 1", "freeze": True}).status_code == 201
        for body, status in [({"name": "b"}, 409), ({"name": "b", "share": 2}, 400), ([], 400)]:
            assert post("/api/experiments", json=body).status_code == status
        assert get("/api/experiments/absent").status_code == 404
        assert set(arms_served(server)) == {True, False}
        erased = post("/api/erase", json={"sender_id": "u39"})
        assert erased.json()["erased"]["experiment_conversations"] == 1
        stopped = post("/api/experiments/café 1/stop", json={"keep": "canned"}).json()
        assert sum(arm["conversations"] for arm in stopped["arms"].values()) == 39
        assert (stopped["status"], stopped["frozen"]) == ("stopped", True)
        assert not any(arms_served(server))
        assert get("/api/experiments/café 1?format=csv").text.startswith("experiment,verdict,")
        assert [each["name"] for each in get("/api/experiments").json()] == ["café 1"]


def test_the_database_holds_no_sender_or_value(config, tmp_path):
    options = ("-c", config, "--database", f"sqlite:///{tmp_path}/a.db")
    hotel.run("experiment", "start", "test", *options)
    with running_server(*options) as server:
        tracker = {"sender_id": "ann@example.org", "slots": {"city": "Tromsdalen"}}
        server.reply({"response": "utter_ask_room", "tracker": tracker})
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("a.db*"))
    assert b"utter_ask_room" in stored  # So stopping the server has flushed its queue.
    assert b"ann@" not in stored
    assert b"Tromsdalen" not in stored


def test_a_restart_during_an_outage_moves_nobody_and_loses_nothing(config, postgresql):
    options = ("-c", config, "--database", postgresql.new_database())
    hotel.run("experiment", "start", "test", *options)
    with running_server(*options) as server:
        before = arms_served(server)
    with ExitStack() as stack:
        with postgresql.stopped():
            server = stack.enter_context(running_server(*options))
            assert arms_served(server, 60)[:40] == before
            assert server.http.get("/api/experiments").status_code == 503

        def conversations():
            arms = server.http.get("/api/experiments/test").json().get("arms", {})
            return sum(arm["conversations"] for arm in arms.values())

        wait_until(lambda: conversations() == 60)
        assert "is unavailable" in server.log
        assert PASSWORD not in server.log


def test_a_server_with_a_domain_alone_makes_no_database(config, tmp_path):
    with running_server("-d", config.with_name("domain.yml"), cwd=tmp_path) as server:
        assert arms_served(server, 1) == [False]
    assert list(tmp_path.iterdir()) == []
