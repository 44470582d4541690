"""Whatever breaks, the processes that live answer every request, and committed feedback stays."""

import os
import resource
import signal
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests import hotel
from tests.faults.load import CLIENTS, under_load
from tests.learning import sqlite_in, travel_config, travel_server
from tests.scrapes import scrape
from tests.servers import wait_until

TWO_WORKERS = ("--workers", 2)


def reworded(config):
    return config.replace("Which city are you going to?", "Which town are you bound for?").replace(
        "Where are you going?", "Where are you bound for?"
    )


def says_the_new_words(load):
    return any("bound for" in text for text in load.texts.copy())


def assert_unharmed(load, database):
    assert load.failures == []
    wait_until(lambda: load.is_all_stored(database))


def test_kill_9_of_a_worker_costs_only_the_requests_that_it_held(tmp_path, database_option):
    with travel_server(tmp_path, database_option, *TWO_WORKERS) as server:
        with under_load(server) as load:
            os.kill(min(server.workers()), signal.SIGKILL)
            wait_until(lambda: scrape_or_nothing(server).get("nlg_worker_starts_total") == 3)
            load.go_on()
        assert len(load.failures) <= CLIENTS
    assert load.committed <= set(load.stored(database_option)[0])


def scrape_or_nothing(server):
    try:
        return scrape(server)
    except httpx.TransportError:  # The dying worker took it.
        return {}


def test_sigterm_of_a_worker_costs_nothing(tmp_path):
    with travel_server(tmp_path, None, *TWO_WORKERS) as server:
        with under_load(server) as load:
            for worker in server.workers():
                os.kill(worker, signal.SIGTERM)
                wait_until(lambda worker=worker: len(server.workers() - {worker}) == 2)
                load.go_on()
        assert_unharmed(load, sqlite_in(tmp_path))


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_refuses_new_requests_at_once_and_writes_what_is_queued(tmp_path, workers):
    def is_refused():
        return any(isinstance(error, httpx.ConnectError) for error in load.failures)

    with (
        travel_server(tmp_path, None, "--workers", workers) as server,
        closing(sqlite3.connect(tmp_path / "nlg.db", isolation_level=None)) as rival,
    ):
        with under_load(server) as load:
            rival.execute("BEGIN IMMEDIATE")
            load.go_on()
            server.process.terminate()
            wait_until(is_refused)
        rival.rollback()
        assert server.process.wait(20) == 0
    assert load.queued
    assert load.is_all_stored(sqlite_in(tmp_path))


def test_a_postgresql_restart(tmp_path, postgresql):
    database = postgresql.new_database()
    with travel_server(tmp_path, database, *TWO_WORKERS) as server:
        with under_load(server) as load:
            with postgresql.stopped():
                load.go_on()
            wait_until(lambda: not scrape(server)["nlg_database_failing"])
            load.go_on()
        assert load.queued
        assert_unharmed(load, database)


def test_a_locked_sqlite_file(tmp_path):
    with travel_server(tmp_path, None, *TWO_WORKERS) as server:
        with under_load(server) as load:
            with closing(sqlite3.connect(tmp_path / "nlg.db", isolation_level=None)) as rival:
                rival.execute("BEGIN EXCLUSIVE")
                wait_until(lambda: "database is locked" in server.log)
            load.go_on()
        assert load.queued
        assert_unharmed(load, sqlite_in(tmp_path))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk(tmp_path):
    """No file can be written: not the database, the log or an edit's n-gram."""

    def limit_files_to(size):
        for process in (server.process.pid, *server.workers()):
            resource.prlimit(process, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with travel_server(tmp_path, None, *TWO_WORKERS) as server:
        with under_load(server) as load:
            limit_files_to(0)
            travel_config(tmp_path, reworded)
            wait_until(lambda: scrape(server)["nlg_edit_refused"])
            wait_until(lambda: load.queued and scrape(server)["nlg_database_failing"])
            limit_files_to(resource.RLIM_INFINITY)
            wait_until(lambda: says_the_new_words(load))
        assert_unharmed(load, sqlite_in(tmp_path))


def test_a_corrupt_built_model_is_built_again(tmp_path):
    with travel_server(tmp_path) as server:
        (model,) = tmp_path.glob(".nlg/*.arpa")
        whole = model.read_bytes()
        with under_load(server) as load:
            model.write_bytes(whole[: len(whole) // 2])
            load.go_on()
            travel_config(tmp_path)
            wait_until(lambda: model.read_bytes() == whole)
            load.go_on()
        assert_unharmed(load, sqlite_in(tmp_path))


def test_a_corrupt_model_of_ones_own_is_refused(tmp_path):
    model = tmp_path / "own.arpa"
    hotel.run("train", "-c", travel_config(tmp_path), "-o", model)
    travel_config(tmp_path, lambda config: config + "model: own.arpa\n")
    with travel_server(tmp_path) as server:
        with under_load(server) as load:
            model.write_bytes(model.read_bytes()[::-1])
            wait_until(lambda: "own.arpa: " in server.log)
            load.go_on()
        assert_unharmed(load, sqlite_in(tmp_path))


def test_edits_in_mid_flight(tmp_path):
    with travel_server(tmp_path, None, *TWO_WORKERS) as server:
        with under_load(server) as load:
            travel_config(tmp_path, lambda config: config[: config.index("Where are you going")])
            wait_until(lambda: scrape(server)["nlg_edit_refused"])
            (tmp_path / "nlg.yml").unlink()
            load.go_on()
            travel_config(tmp_path, reworded)
            wait_until(lambda: says_the_new_words(load))
        assert_unharmed(load, sqlite_in(tmp_path))
