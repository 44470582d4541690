"""Start-up, unseen states and memory, as forms, configs, grammars and corpora grow.

python -m benchmarks.scale [--corpus-lines N] [--conversations N]
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import Any

import yaml

from benchmarks.measuring import ROOT, megabytes, port_of, post
from nlg_server.realization.corpus import BUILT_IN_CORPUS
from tests.conversations import Conversation
from tests.servers import NLG_SERVER, running_server

NOUNS = ["room", "table", "car", "parcel", "lesson", "cake", "repair", "tour", "locker", "desk"]
SENTENCES = [
    ("text", "You want a {slot} NOUN.", "What kind of NOUN do you want?"),
    ("date", "You want a NOUN on {slot}.", "What day do you want the NOUN?"),
    ("time", "The NOUN is at {slot}.", "What time is the NOUN?"),
    ("place", "You are picking up the NOUN in {slot}.", "Where are you picking up the NOUN?"),
    ("count", "You need the NOUN for {slot} days.", "How many days do you need the NOUN?"),
    ("name", "The NOUN is for {slot}.", "Who is the NOUN for?"),
]
UNSEEN_STATES = 600

Config = dict[str, Any]


def config_of(tasks: int, slots: int, rules: int = 0) -> Config:
    def slot(number: int) -> Config:
        kind, *sentences = SENTENCES[number % len(SENTENCES)]
        noun = NOUNS[number // len(SENTENCES)]
        statement, question = (each.replace("NOUN", noun) for each in sentences)
        statement = statement.replace("slot", f"s{number}")
        return {"kind": kind, "statement": statement, "question": [question, *own_questions]}

    # A chain of ten wordings a concept, three concepts deep.
    concepts = rules // 10
    grammar = {
        f"R{n}": [
            f"word{n}x{k}" + f" <R{n + 1}>" * (n % 3 < 2 and n + 1 < concepts) for k in range(10)
        ]
        for n in range(concepts)
    }
    own_questions = ["<R0> <R3> and <R6>?"] if rules else []
    names = [f"t{number}" for number in range(tasks)]
    return {
        "tasks": {name: {"slots": {f"s{n}": slot(n) for n in range(slots)}} for name in names},
        "responses": {f"utter_confirm_{t}": {"task": t, "intention": "confirm"} for t in names},
        "grammar": grammar,
    }


def random_requests(config: Config, random: Random, sender: str = "") -> Iterator[bytes]:
    """Any slots known, the last few of them new; one request in ten is a confirmation."""
    while True:
        task = random.choice(list(config["tasks"]))
        names = list(config["tasks"][task]["slots"])
        asked, *known = random.sample(names, random.randint(2, len(names)))
        values = {name: str(random.randrange(2, 10**6)) for name in known}
        new = known[-random.randint(1, 3) :]
        chat = Conversation(None, task, sender or f"sender {random.random()}")
        chat.user(**{name: values[name] for name in known if name not in new})
        chat.events.append(
            {"event": "bot", "metadata": {"utter_action": f"utter_ask_{task}_{new[0]}"}}
        )
        chat.user(**{name: values[name] for name in new})
        confirms = random.random() < 0.1
        yield chat.body(f"utter_confirm_{task}" if confirms else f"utter_ask_{task}_{asked}")


def write(folder: str, config: Config) -> Path:
    path = Path(folder, "nlg.yml")
    path.write_text(yaml.safe_dump(config, sort_keys=False))
    return path


def print_serving(label: str, config: Config) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = write(folder, config)
        subprocess.run([NLG_SERVER, "train", "-c", path], check=True, capture_output=True)
        started = time.perf_counter()
        with running_server("-c", path) as server:
            ready = time.perf_counter() - started
            waits, requests = [], random_requests(config, Random(0))
            for _ in range(UNSEEN_STATES):
                body, started = next(requests), time.perf_counter()
                reply = post(port_of(server.url), body)
                waits.append((time.perf_counter() - started) * 1000)
                assert reply["nlg"]["source"] == "generated"
            cuts = quantiles(waits, n=100)
            print(
                f"{label:20} ready {ready:3.1f} s   p50 {cuts[49]:4.1f} ms   p99 {cuts[98]:5.1f} ms"
                f"   {megabytes(server.process.pid):3.0f} MB"
            )


def print_memory(conversations: int) -> None:
    config = config_of(1, 6)
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server("-c", write(folder, config)) as server,
    ):
        requests, sizes = random_requests(config, Random(1)), []
        for number in range(1, conversations + 1):
            post(port_of(server.url), next(requests))
            if number % (conversations // 5) == 0:
                sizes.append(f"{megabytes(server.process.pid):.0f}")
        print(f"MB after each fifth of {conversations:,} conversations: {', '.join(sizes)}")


def print_training(lines: int) -> None:
    random, sentences = Random(2), BUILT_IN_CORPUS.read_text().splitlines()[3:]
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "corpus.txt").open("w") as corpus:
            for _ in range(lines):
                words = random.choice(sentences).split() or ["Hello"]
                words[random.randrange(len(words))] = (
                    f"word{int(random.paretovariate(0.5)) % 50_000}"
                )
                corpus.write(" ".join(words) + "\n")
        path = write(folder, config_of(1, 6) | {"corpus": "corpus.txt"})
        started = time.perf_counter()
        quiet = subprocess.DEVNULL
        trainer = subprocess.Popen([NLG_SERVER, "train", "-c", path], stdout=quiet, stderr=quiet)
        peak = os.wait4(trainer.pid, 0)[2].ru_maxrss / 1024
        trained, started = time.perf_counter() - started, time.perf_counter()
        with running_server("-c", path) as server:
            print(
                f"{lines:,} lines train in {trained:.0f} s and {peak:.0f} MB; then ready in "
                f"{time.perf_counter() - started:.1f} s with {megabytes(server.process.pid):.0f} MB"
            )


def print_commands() -> None:
    preview = ["preview", "utter_ask_date", "origin=Seoul", "destination=Pusan"]
    for arguments in (["--help"], preview, ["preview"], ["check"]):
        times = []
        for _ in range(5):
            started = time.perf_counter()
            subprocess.run([NLG_SERVER, *arguments], check=True, capture_output=True, cwd=ROOT)
            times.append(time.perf_counter() - started)
        print(f"nlg-server {' '.join(arguments[:2]):24} {sorted(times)[2]:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus-lines", type=int, default=1_000_000)
    parser.add_argument("--conversations", type=int, default=1_000_000)
    options = parser.parse_args()
    print_serving("6 slots", config_of(1, 6))
    print_serving("20 slots", config_of(1, 20))
    print_serving("60 slots", config_of(1, 60))
    print_serving("200 tasks", config_of(200, 6))
    print_serving("1,000 rules", config_of(1, 6, rules=1000))
    print_commands()
    if options.corpus_lines:
        print_training(options.corpus_lines)
    if options.conversations:
        print_memory(options.conversations)


if __name__ == "__main__":
    main()
