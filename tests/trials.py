"""An A/B test of simulated users against a running server."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

from nlg_server.experiments.assignment import Arm
from nlg_server.service.experiments.simulation import SimulatedUsers
from tests.servers import wait_until


def send_users(server, bot, winner, size=600):
    """They finish at 80% in the winner's arm and at 50% in the other. Counts (arm, finished)."""
    users = SimulatedUsers(bot, dict.fromkeys(Arm, 0.5) | {winner: 0.8})

    def converse(number):
        return users.converse(str(number), lambda b: server.reply(json.loads(b)), Random(number))

    with ThreadPoolExecutor(4) as pool:
        return Counter(pool.map(converse, range(size)))


def exact_report(server, name, results):
    """The first report whose counts are those results, and the seconds that it took to come."""

    def attempt():
        report = server.http.get(f"/api/experiments/{name}").json()
        counts = Counter()
        for arm, each in report["arms"].items():
            counts[arm, True] = each["completed"]
            counts[arm, False] = each["conversations"] - each["completed"]
        return counts == results and report

    started = time.monotonic()
    return wait_until(attempt), time.monotonic() - started
