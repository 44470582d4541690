import json
import os
import signal
import sqlite3
from contextlib import closing

from benchmarks.thumbs import with_thumb
from nlg_server.service.metrics import METRICS, Meter, Meters
from tests.learning import asking_date, travel_server
from tests.scrapes import scrape
from tests.servers import running_server, wait_until


def test_counts_are_exact_across_workers_and_outlast_them(tmp_path):
    def send_round(server, number):
        for at in range(10):
            request = asking_date(f"customer {number}.{at}")
            thumb = with_thumb(request, server.reply(request), up=at < 7)
            for _ in range(3):  # Each worker will have seen some of the same thumbs.
                server.reply(thumb | {"response": "utter_thanks_for_feedback"})
        server.reply({"response": "utter_secret"})
        server.reply({"response": "utter_ask_date", "tracker": {"slots": {"origin": "Tromsø"}}})
        server.http.post("/nlg", content=b"{")

    with travel_server(tmp_path, None, "--workers", 2) as server:
        wait_until(lambda: scrape(server)["nlg_worker_starts_total"] == 2)
        series = scrape(server).keys()
        send_round(server, 1)
        wait_until(lambda: scrape(server)["nlg_feedback_total", "poor", "intent"] == 3)
        for worker in server.workers():
            os.kill(worker, signal.SIGKILL)
        wait_until(lambda: scrape(server)["nlg_worker_starts_total"] == 4)
        send_round(server, 2)
        wait_until(lambda: scrape(server)["nlg_feedback_total", "poor", "intent"] == 6)
        for figures in (scrape(server) for _ in range(6)):
            assert figures.keys() == series
            sources = ("generated", "canned", "empty")
            assert [figures["nlg_replies_total", each] for each in sources] == [22, 60, 2]
            assert figures["nlg_reply_seconds_bucket", "+Inf"] == 84
            assert figures["nlg_reply_seconds_count"] == 84
            assert figures["nlg_reply_seconds_sum"] > 0
            assert figures["nlg_feedback_total", "good", "intent"] == 14
            assert figures["nlg_refused_requests_total", "400"] == 2


def test_gauges_show_a_locked_database_and_a_refused_edit(tmp_path):
    names = ("nlg_write_queue_depth", "nlg_database_failing", "nlg_edit_refused")

    def gauges():
        return [scrape(server)[name] for name in names]

    with travel_server(tmp_path, None, "--workers", 2) as server:
        config = (tmp_path / "nlg.yml").read_text()
        with closing(sqlite3.connect(tmp_path / "nlg.db", isolation_level=None)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            (tmp_path / "nlg.yml").write_text("tasks: [")
            for sender in "abcde":
                thumb = {"sender_id": sender, "thumb": "up", "response": "utter_ask_date"}
                server.http.post("/feedback", json=thumb)
            wait_until(lambda: gauges() == [5, 1, 1])
            assert scrape(server)["nlg_feedback_total", "good", "widget"] == 0
        (tmp_path / "nlg.yml").write_text(config)
        wait_until(lambda: gauges() == [0, 0, 0])
        assert scrape(server)["nlg_feedback_total", "good", "widget"] == 5


def test_fallbacks_are_counted_by_cause(tmp_path):
    (tmp_path / "nlg.db").write_text("This is no database. " * 100)
    with travel_server(tmp_path) as server:
        assert server.reply(asking_date()) == {"text": "Canned."}
        figures = scrape(server)
    fallbacks = {key[1]: n for key, n in figures.items() if key[0] == "nlg_fallbacks_total"}
    assert fallbacks == {"database": 1, "error": 0, "no_sentence": 0, "unsayable_value": 0}


def test_a_replacement_adds_to_the_dropped_writes():
    meters = Meters(2)
    for worker, dropped in ((0, 3), (1, 4), (0, 5)):
        Meter(meters, worker).show_store(0, dropped, False)
    (metric,) = (each for each in METRICS if each.name == "nlg_dropped_writes_total")
    assert meters.read(metric) == {(): 12}


def test_metrics_need_rasas_token(greeting_domain):
    with running_server("-d", greeting_domain, "--auth-token", "secret") as server:
        assert server.http.get("/metrics").status_code == 401
        server.http.post("/nlg", json={"response": "utter_hi"})
        figures = scrape(server, headers={"Authorization": "Bearer secret"})
        assert figures["nlg_refused_requests_total", "401"] == 1


def test_json_logs_are_an_object_a_line_and_hold_no_value(greeting_domain, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "from nlg_server.service.responder import Responder\n"
        "Responder.reply = lambda self, request: int(request.values['name'])\n"
    )
    options = ("-d", greeting_domain, "--log-format", "json", "--workers", 2)
    with running_server(*options, env={"PYTHONPATH": str(tmp_path)}) as server:
        server.http.post("/nlg", json={"response": "utter_hi", "arguments": {"name": "Annika"}})
        log = server.log
    start, failure = map(json.loads, log.splitlines())
    assert start.keys() == {"time", "level", "logger", "pid", "message"}
    assert (failure["level"], failure["traceback"][-10:]) == ("ERROR", "ValueError")
    assert "Annika" not in log
