"""Feedback through a real server."""

import sqlite3
from contextlib import closing
from random import Random
from statistics import fmean

import pytest
from sqlalchemy import select

from benchmarks.raters import VALUES, said
from benchmarks.thumbs import moment, sample, teach, user, with_thumb
from nlg_server.store.tables import metadata
from tests.learning import (
    GROUP,
    api,
    asking_date,
    listed_feedback,
    sqlite_in,
    templates,
    travel_config,
    travel_server,
)
from tests.servers import wait_until


def confirms_nothing(text):
    return not said(text)


def share(server, likes, count=60):
    return fmean(map(likes, sample(server, Random(1), count)))


def generation(server):
    return api(server, "GET", "/api/groups")[2]["generation"]


def test_thumbs_teach_all_replicas_and_survive_kill_9(tmp_path, database_option, database):
    with (
        travel_server(tmp_path, database_option) as first,
        travel_server(tmp_path, database_option) as second,
    ):
        assert share(first, confirms_nothing) < 0.3
        teach(first, confirms_nothing, Random(0))
        wait_until(lambda: share(second, confirms_nothing) >= 0.8)
        wait_until(lambda: generation(second))
        request = moment(Random(2))
        thumb = with_thumb(request, first.reply(request), up=True)
        for server in (first, second, first):
            server.reply(thumb)
        teach(first, confirms_nothing, Random(3), thumbs=20)
        first.process.kill()
        second.process.kill()
    assert len(listed_feedback(database_option)) == 221
    with travel_server(tmp_path, database_option) as restarted:
        assert share(restarted, confirms_nothing) >= 0.8
        view = api(restarted, "GET", GROUP)
        assert len(view["trees"]) == 20
        assert len(view["history"]) == view["generation"] + 1
    with database.reading() as transaction:
        rows = (transaction.connection.execute(select(t)).all() for t in metadata.sorted_tables)
        stored = repr([[tuple(row) for row in table] for table in rows])
    secrets = [*VALUES.values(), request["tracker"]["sender_id"]]
    assert "What day" in stored
    assert [secret for secret in secrets if secret in stored] == []


def test_an_edit_keeps_what_was_learned(tmp_path):
    def add_a_slot(config):
        bags = "bags: {statement: 'You have {bags} bags.', question: 'How many bags?'}"
        config = config.replace("      seat_class:", f"      {bags}\n      seat_class:", 1)
        return config.replace("What day are you leaving?", "On which day do you set out?")

    with travel_server(tmp_path) as server:
        teach(server, confirms_nothing, Random(0), thumbs=100)
        wait_until(lambda: generation(server))
        travel_config(tmp_path, add_a_slot)
        wait_until(lambda: "set out" in server.reply(asking_date())["text"])
        assert share(server, confirms_nothing) >= 0.9
        view = api(server, "GET", GROUP)
        assert view["generation"] > 0
        assert all("bags" in tree["tree"] for tree in view["trees"][:2])


def test_a_frozen_experiment_holds_the_wording_still(tmp_path):
    with travel_server(tmp_path) as server:
        api(server, "POST", "/api/experiments", {"name": "t", "share": 0.99, "freeze": True})
        for at in range(40):
            request = asking_date(f"customer {at}")
            if "nlg" in (reply := server.reply(request)):
                server.reply(with_thumb(request, reply, up=False))
        for tree in api(server, "GET", GROUP)["trees"]:
            (shown, *_) = tree["sentences"]
            score = 10 * (not shown["nlg"]["says"])
            api(server, "POST", "/api/ratings", {"nlg": shown["nlg"], "score": score})
        taste = wait_until(lambda: (t := api(server, "GET", "/api/taste"))["ratings"] == 20 and t)
        view = api(server, "GET", GROUP)
        assert (taste["thumbs"], view["generation"], view["summary"]["held"]) == (0, 0, True)
        assert all(each["nlg"]["says"] for each in view["served"][0])
        api(server, "POST", "/api/experiments/t/stop")
        wait_until(lambda: fmean("{" not in each for each in templates(server, 30)) > 0.5)


def test_with_the_database_locked_replies_go_on_and_nothing_is_lost(tmp_path):
    with travel_server(tmp_path) as server:
        with closing(sqlite3.connect(tmp_path / "nlg.db", isolation_level=None)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            teach(server, confirms_nothing, Random(0), thumbs=10)
            thumb = {"sender_id": "a", "thumb": "up", "response": "utter_ask_date"}
            assert server.http.post("/feedback", json=thumb).status_code == 202
        wait_until(lambda: len(listed_feedback(sqlite_in(tmp_path))) == 11)


def test_outcomes_are_counted_and_flushed_on_shutdown(tmp_path):
    with travel_server(tmp_path) as server:
        for at in range(5):
            request = asking_date(f"customer {at}")
            metadata = {"utter_action": "utter_ask_date", "nlg": server.reply(request)["nlg"]}
            request["tracker"]["events"] += [{"event": "bot", "metadata": metadata}, user("inform")]
            server.reply(request)
        server.reply(with_thumb(asking_date(), server.reply(asking_date()), up=False))
    with travel_server(tmp_path) as server:
        worst = api(server, "GET", "/api/prompts")[0]
    figures = [worst[name] for name in ("response", "traffic", "reasks", "poor_feedback")]
    assert figures == ["utter_ask_date", 11, 5, 1]


def test_a_wording_that_gets_no_answer_is_said_less_with_no_thumb_at_all(tmp_path):
    def what_day_share():
        return fmean("What day" in template for template in templates(server, 100))

    with travel_server(tmp_path) as server:
        before, random = what_day_share(), Random(0)
        for at in range(400):
            request = asking_date(f"customer {at}")
            nlg, tracker = server.reply(request)["nlg"], request["tracker"]
            metadata = {"utter_action": "utter_ask_date", "nlg": nlg}
            tracker["events"] += [{"event": "bot", "metadata": metadata}, user("inform")]
            if random.random() > (0.7 if "What day" in nlg["template"] else 0.05):
                tracker["events"].append({"event": "slot", "name": "date", "value": "Friday"})
                tracker["slots"]["date"] = "Friday"
                request["response"] = "utter_ask_departure_time"
            server.reply(request)
        assert before > 0.15
        wait_until(lambda: what_day_share() < before / 3)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("widget")


@pytest.fixture(scope="module")
def server(folder):
    with travel_server(folder, None, "--auth-token", "secret") as running:
        running.http.headers["authorization"] = "Bearer secret"
        yield running


def test_a_widget_reports_a_thumb_and_may_change_it(server, folder):
    nlg = server.reply(asking_date())["nlg"]
    for thumb in ("up", "down"):
        reply = server.http.post("/feedback", json={"sender_id": "a", "nlg": nlg, "thumb": thumb})
        assert (reply.status_code, reply.json()) == (201, {"stored": True, "trains": True})
    (row,) = listed_feedback(sqlite_in(folder))
    assert (row["score"], row["template"], row["tree"]) == (0, nlg["template"], nlg["tree"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"score": 11}, "<= 10"),
        ({"score": -1}, ">= 0"),
        ({"score": None}, "either"),
        ({"thumb": "up"}, "either"),
        ({"nlg": None}, "`nlg` key"),
        ({"sender_id": ""}, "sender_id"),
    ],
)
def test_bad_feedback_is_refused(server, change, cause):
    body = {"sender_id": "b", "nlg": server.reply(asking_date())["nlg"], "score": 5}
    reply = server.http.post("/feedback", json=body | change)
    assert reply.status_code == 400
    assert cause in reply.json()["error"]


def test_feedback_needs_the_token(server):
    assert server.http.post("/feedback", headers={"authorization": ""}).status_code == 401
