"""Two servers that share nothing but PostgreSQL, taking turns request by request."""

from collections import Counter
from itertools import cycle, permutations
from random import Random

import httpx
import pytest

from benchmarks.raters import said
from benchmarks.thumbs import moment, with_thumb
from nlg_server.experiments.assignment import Arm
from nlg_server.service.bot import load_bot
from tests.faults.load import under_load
from tests.learning import GROUP, api, asking_date, listed_feedback, travel_server
from tests.scrapes import scrape
from tests.servers import wait_until
from tests.trials import exact_report, send_users


class RoundRobin:
    """A balancer that looks like a server. What one replica does not answer goes to the other."""

    def __init__(self, servers):
        self.http = self
        self.retries = 0
        self._turns = cycle(list(permutations(servers)))

    def post(self, path, json):
        first, second = next(self._turns)
        try:
            return first.http.post(path, json=json)
        except httpx.TransportError:
            self.retries += 1
            return second.http.post(path, json=json)

    def reply(self, body):
        return self.post("/nlg", body).raise_for_status().json()


@pytest.fixture
def url(postgresql):
    return postgresql.new_database()


@pytest.fixture
def replicas(tmp_path, tmp_path_factory, url):
    with (
        travel_server(tmp_path, url) as first,
        travel_server(tmp_path_factory.mktemp("second"), url) as second,
    ):
        yield first, second


def test_they_agree_on_arms_and_count_each_conversation_once(replicas, tmp_path):
    def arms(server):
        return ["nlg" in server.reply(asking_date(f"probe {number}")) for number in range(40)]

    api(replicas[0], "POST", "/api/experiments", {"name": "arms"})
    wait_until(lambda: not any(all(arms(server)) for server in replicas))
    assert arms(replicas[0]) == arms(replicas[1])
    assert any(arms(replicas[0]))

    api(replicas[1], "POST", "/api/experiments/arms/stop", {"keep": "canned"})
    wait_until(lambda: not any(any(arms(server)) for server in replicas))
    api(replicas[1], "POST", "/api/experiments", {"name": "counts"})
    wait_until(lambda: all(any(arms(server)) for server in replicas))
    probed = Counter((Arm.GENERATED if each else Arm.CANNED, False) for each in arms(replicas[0]))
    bot = load_bot(tmp_path / "nlg.yml", ())
    results = send_users(RoundRobin(replicas), bot, Arm.GENERATED, size=100)
    for server in replicas:
        exact_report(server, "counts", results + probed)  # It fails unless they come.


def test_they_agree_on_populations_and_count_feedback_once(replicas, url):
    def population(server):
        view = api(server, "GET", GROUP)
        return view["generation"] and (view["generation"], {each["tree"] for each in view["trees"]})

    def counted(server):
        return sum(n for key, n in scrape(server).items() if key[0] == "nlg_feedback_total")

    both, random = RoundRobin(replicas), Random(0)
    for _ in range(60):
        request = moment(random)
        reply = both.reply(request)
        thumb = with_thumb(request, reply, up=not said(reply["text"]))
        both.reply(thumb)  # The thanks, and then the question again.
        both.reply(thumb | {"response": request["response"]})
    wait_until(lambda: sum(map(counted, replicas)) == 60)
    assert len(listed_feedback(url)) == 60
    wait_until(lambda: (first := population(replicas[0])) and first == population(replicas[1]))


def test_one_is_stopped_under_load_and_no_feedback_is_lost(replicas, url):
    with under_load(both := RoundRobin(replicas)) as load:
        replicas[0].process.terminate()
        assert replicas[0].process.wait(20) == 0
        load.go_on()
    assert both.retries
    assert load.failures == []
    wait_until(lambda: load.is_all_stored(url))


def test_one_is_killed_under_load_and_committed_feedback_stays_once(replicas, url):
    with under_load(both := RoundRobin(replicas)) as load:
        replicas[0].process.kill()
        load.go_on()
    assert both.retries
    assert load.failures == []
    scores, thumbs = load.stored(url)
    assert load.committed <= set(scores)
    assert len(scores) == len(set(scores))
    assert thumbs <= load.thumbs
