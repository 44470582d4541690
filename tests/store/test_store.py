import asyncio

import pytest
from sqlalchemy import select

from nlg_server.store.database import Database
from nlg_server.store.store import Store
from nlg_server.store.tables.installation import changes
from nlg_server.store.urls import database_url
from nlg_server.store.writer import LARGEST_BATCH, Writer
from tests.servers import wait_until


def write_topics(transaction, topics):
    transaction.lock("topics")
    rows = [{"topic": topic, "version": 1} for topic in topics]
    transaction.connection.execute(transaction.insert(changes).on_conflict_do_nothing(), rows)


def stored(database):
    with database.reading() as transaction:
        return set(transaction.connection.scalars(select(changes.c.topic)))


@pytest.fixture
def store(database):
    started = Store(database)
    started.start()
    yield started
    started.stop()


def test_stopping_writes_everything_in_bounded_batches(database):
    sizes = []

    def write(transaction, topics):
        sizes.append(len(topics))
        write_topics(transaction, topics)

    writer = Writer(database)
    for number in range(LARGEST_BATCH + 5):
        writer.submit(write, str(number))
    writer.start()
    writer.stop()
    assert sizes == [LARGEST_BATCH, 5]
    assert len(stored(database)) == LARGEST_BATCH + 5


def test_a_commit_is_readable_when_it_returns(store):
    assert asyncio.run(store.writer.commit(write_topics, "thumb"))
    assert stored(store.database) == {"thumb"}


def test_a_bad_item_costs_no_other_its_place(database):
    writer = Writer(database)
    for topic in ["a", "b", None, "c", "d"]:
        writer.submit(write_topics, topic)
    writer.start()
    writer.stop()
    assert (stored(database), writer.dropped) == (set("abcd"), 1)


def test_a_full_queue_still_takes_important_writes(database):
    writer = Writer(database, most_queued=2)
    for topic in "abc":
        writer.submit(write_topics, topic)
    writer.start()
    asyncio.run(writer.commit(write_topics, "thumb"))
    writer.stop()
    assert (stored(database), writer.dropped) == ({"a", "b", "thumb"}, 1)


def test_only_the_first_request_waits_for_a_locked_database(store):
    with store.database.writing() as transaction:
        transaction.lock("topics")
        assert not asyncio.run(store.writer.commit(write_topics, "first"))
        # It finishes at its first step, without ever yielding to an event loop.
        with pytest.raises(StopIteration, match="False"):
            store.writer.commit(write_topics, "second").send(None)
    wait_until(lambda: stored(store.database) == {"first", "second"})
    wait_until(lambda: not store.writer.is_stalled)


def test_a_database_that_is_down_at_the_start_gets_everything_later(postgresql, tmp_path, caplog):
    store = Store(Database(database_url(postgresql.new_database(), tmp_path)))
    loads = []
    store.watcher.watch("news", loads.append)
    with postgresql.stopped():
        store.start()
        store.writer.submit(write_topics, "early")
        wait_until(lambda: store.writer.is_stalled)
        assert not loads
    wait_until(lambda: loads and not store.writer.depth)
    with postgresql.stopped():
        assert not asyncio.run(store.writer.commit(write_topics, "late"))
    store.stop()
    assert stored(store.database) == {"early", "late"}
    assert "is unavailable" in caplog.text


def test_a_topic_loads_at_first_and_after_each_announcement(database):
    watcher, loads = Store(database).watcher, []
    watcher.watch("broken", lambda _: 1 / 0)
    watcher.watch("news", loads.append)
    for topic, expected in [("other", 1), ("other", 1), ("news", 2), ("news", 3)]:
        with database.writing() as transaction:
            transaction.announce(topic)
        watcher.poll()
        assert len(loads) == expected
