"""Server CPU a request: generated replies from ours, against canned ones from three others.

    python -m benchmarks.speed

Ours runs with its store, learning and an A/B test on. All its threads are counted for as long as
the requests last. What learning does in a lull depends on the feedback, and not on the traffic.
"""

import argparse
import json
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.measuring import (
    ROOT,
    cpu_seconds,
    megabytes,
    port_of,
    post,
    post_together,
    reference_data,
)
from tests.servers import NLG_SERVER, running_server, wait_until

RASA_PYTHON = ROOT / ".venv-rasa/bin/python"
ROUNDS = 3
VARIANTS = 400
FEEDBACK_SHARE = 0.02
_SERIAL = b"00serial00"
_serials = count()

Body = dict[str, Any]


def recorded_bodies(traffic: Path) -> dict[str, Body]:
    requests = [json.loads(line) for line in (traffic / "requests.jsonl").read_text().splitlines()]
    long = json.loads(json.dumps(requests[10]))
    events = long["tracker"]["events"]
    long["tracker"]["events"] = events[:3] + events[3:] * 10
    return {"7 KB": requests[1], "25 KB": requests[10], "220 KB": long}


def variant(recorded: Body, port: int, random: Random) -> bytes:
    """The body with other values, in another state, and holding what our server really said."""
    text = json.dumps(recorded)
    for old, new in {
        "Seoul": f"Northtown {random.randrange(10**4)}",
        "Pusan": f"Southville {random.randrange(10**4)}",
        "October 10th": f"{random.choice(['May', 'June', 'July'])} {random.randint(1, 30)}",
        "9am": f"{random.randint(5, 11)}:{random.randrange(60):02} AM",
        "1pm": f"{random.randint(1, 9)}:{random.randrange(60):02} PM",
    }.items():
        text = text.replace(old, new)
    body = json.loads(text)
    tracker, slots = body["tracker"], body["tracker"]["slots"]
    for slot in ("origin", "destination", "date"):
        if random.random() < 0.25:
            slots[slot] = None
    empty = [slot for slot in list(slots)[:6] if slots[slot] is None]
    body["response"] = f"utter_ask_{random.choice(empty)}"
    known, records = {}, {}
    for event in tracker["events"]:
        if event["event"] == "slot" and slots.get(event["name"]):
            known[event["name"]] = event["value"]
        response = event.get("metadata", {}).get("utter_action", "")
        if response.startswith("utter_ask_"):
            if response not in records:
                state = {"slots": known, "sender_id": "setting up"}
                reply = post(port, json.dumps({"response": response, "tracker": state}).encode())
                records[response] = reply["nlg"]
            event["metadata"]["nlg"] = records[response]
    message = next(event for event in reversed(tracker["events"]) if event["event"] == "user")
    message["message_id"] = tracker["sender_id"] = _SERIAL.decode()
    if random.random() < FEEDBACK_SHARE:
        intent = random.choice(["feedback_positive", "feedback_negative"])
        message["parse_data"]["intent"] = {"name": intent, "confidence": 1.0}
    return json.dumps(body).encode()


@contextmanager
def canned_server(kind: str, domain: Path) -> Iterator[tuple[int, int]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    script = Path(__file__).with_name("canned_servers.py")
    command = [
        RASA_PYTHON if kind == "rasa" else sys.executable,
        "-I",
        script,
        kind,
        str(port),
        domain,
    ]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def is_listening() -> bool:
        with socket.socket() as caller:
            return caller.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(is_listening, seconds=120)
        yield process.pid, port
    finally:
        process.terminate()
        process.wait()


def send(port: int, bodies: list[bytes], requests: int, at_once: int = 1) -> None:
    for _ in range(requests // at_once):
        serials = islice(_serials, at_once)
        post_together(
            port, [bodies[n % len(bodies)].replace(_SERIAL, b"%010d" % n) for n in serials]
        )


def cost(
    servers: dict[str, tuple[int, int]], bodies: list[bytes], requests: int, at_once: int
) -> dict[str, float]:
    """Microseconds a request. The servers take turns, so that noise falls on all alike."""
    share = {name: requests // ROUNDS // (40 if name == "rasa" else 1) for name in servers}
    quotas = {name: max(quota // at_once, 1) * at_once for name, quota in share.items()}
    for name, (_, port) in servers.items():
        send(port, bodies, quotas[name], at_once)
    spent = dict.fromkeys(servers, 0.0)
    for _ in range(ROUNDS):
        for name, (pid, port) in servers.items():
            before = cpu_seconds(pid)
            send(port, bodies, quotas[name], at_once)
            spent[name] += cpu_seconds(pid) - before
    return {name: spent[name] / (quotas[name] * ROUNDS) * 1e6 for name in servers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=24_000, help="a server and size")
    parser.add_argument("--at-once", type=int, default=1, help="connections open together")
    parser.add_argument("--without-rasa", action="store_true", default=not RASA_PYTHON.exists())
    options = parser.parse_args()
    traffic = reference_data() / "rasa-traffic"
    domain = traffic / "domain.yml"
    with ExitStack() as stack:
        database = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/nlg.db"
        flags = ["-c", ROOT / "config/nlg.yml", "--database", database]
        ours = stack.enter_context(running_server(*flags, "-d", domain))
        servers = {"ours": (ours.process.pid, port_of(ours.url))}
        for kind in ["lean", "empty"] + ([] if options.without_rasa else ["rasa"]):
            servers[kind] = stack.enter_context(canned_server(kind, domain))
        random = Random(0)
        bodies = {
            size: [variant(body, servers["ours"][1], random) for _ in range(VARIANTS)]
            for size, body in recorded_bodies(traffic).items()
        }
        start = [NLG_SERVER, "experiment", "start", "bench", "--share", "0.99", *flags]
        subprocess.run(start, check=True, stdout=subprocess.DEVNULL)
        print("Server CPU in microseconds a request, and each as a multiple of ours")
        for size, variants in bodies.items():
            costs = cost(servers, variants, options.requests, options.at_once)
            cells = (f"{name} {us:6.0f} ({us / costs['ours']:.2f}x)" for name, us in costs.items())
            print(f"{size:>7}  " + "   ".join(cells))
        print(f"Our worker holds {megabytes(ours.process.pid):.0f} MB.")


if __name__ == "__main__":
    main()
