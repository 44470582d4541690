"""Steady traffic of prompts and feedback, which remembers what each request got."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from random import Random

import httpx

from benchmarks.thumbs import moment, with_thumb
from tests.learning import listed_feedback
from tests.servers import wait_until

CLIENTS = 4
_LONGEST_SECONDS = 180


class Load:
    def __init__(self, server):
        self.rounds = 0
        self.texts = set()
        self.failures = []
        """Requests that got no answer at all. Any wrong answer fails the test."""
        self.thumbs = 0
        """Said to the bot, and answered."""
        self.committed, self.queued = set(), set()
        """The scores that `POST /feedback` took, which are all different."""
        self.stop_at = time.monotonic() + _LONGEST_SECONDS
        self._server = server
        self._numbers = count()

    def go_on(self, rounds=30):
        goal = self.rounds + rounds
        wait_until(lambda: self.rounds >= goal)

    def stored(self, database):
        """The widget's scores in the database, and how many thumbs are there."""
        rows = listed_feedback(database)
        scores = sorted(row["score"] for row in rows if row["source"] == "widget")
        return scores, len(rows) - len(scores)

    def is_all_stored(self, database):
        return self.stored(database) == (sorted(self.committed | self.queued), self.thumbs)

    def run(self):
        while time.monotonic() < self.stop_at:
            try:
                self._converse(next(self._numbers))
            except httpx.TransportError as error:
                self.failures.append(error)
                time.sleep(0.01)

    def _converse(self, number):
        request = moment(Random(number))
        reply = self._server.reply(request)
        assert reply["nlg"]["source"] == "generated"
        self.texts.add(reply["text"])
        assert self._server.reply(with_thumb(request, reply, up=number % 2))["text"]
        self.thumbs += 1
        score = number / 10_000
        report = {"sender_id": str(number), "score": score, "nlg": reply["nlg"]}
        status = self._server.http.post("/feedback", json=report).status_code
        {201: self.committed, 202: self.queued}[status].add(score)
        self.rounds += 1


@contextmanager
def under_load(server):
    """The load runs for a while before the block, and ends with it."""
    load = Load(server)
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(load.run) for _ in range(CLIENTS)]
        try:
            load.go_on()
            yield load
        finally:
            load.stop_at = 0
            for client in clients:
                client.result()
