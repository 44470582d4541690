"""Noisy thumbs through `POST /nlg` alone: how many replies match the taste before and after?

    python -m benchmarks.thumbs [--seeds 3] [--seconds 0] [--taste short]

Each run has a fresh default server. Each thumb comes from a new sender, in a random state of the
travel form with two to four slots known, and one in ten is flipped. Replies are sampled three
seconds after the last thumb, in states drawn anew. The raters are simulated.
"""

import argparse
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import fmean
from uuid import uuid4

from benchmarks.raters import VALUES, said, sentences, words
from tests.servers import running_server

THUMBS, NOISE, SETTLE_SECONDS, SAMPLES = 200, 0.1, 3, 200
CONFIG = Path(__file__).parent.parent / "config/nlg.yml"

# Each has an opposite, named beside it.
TASTES = {
    ("short", "long"): lambda text: len(words(text)) <= 11,
    ("one sentence", "several sentences"): lambda text: len(sentences(text)) == 1,
    ("confirms something", "confirms nothing"): lambda text: bool(said(text)),
    ("confirms the origin", "never the origin"): lambda text: "origin" in said(text),
    ("confirms two or more", "at most one"): lambda text: len(said(text)) >= 2,
    ("says okay", "never okay"): lambda text: "okay" in words(text),
    ("contractions", "no contractions"): lambda text: "'" in text,
    ("says leave or leaving", "says neither"): lambda text: " leav" in text,
}


def tastes():
    for (name, opposite), likes in TASTES.items():
        yield name, likes
        yield opposite, lambda text, likes=likes: not likes(text)


def user(intent):
    parse_data = {"intent": {"name": intent, "confidence": 0.9}, "entities": []}
    return {"event": "user", "parse_data": parse_data, "message_id": uuid4().hex}


def moment(random):
    """A request for the next question. The origin is known, and some slots were just given."""
    known = ["origin", *random.sample(list(VALUES)[1:], random.randint(1, 3))]
    random.shuffle(known)
    earlier = random.randrange(len(known))
    slots = [{"event": "slot", "name": name, "value": VALUES[name]} for name in known]
    asking = {"event": "bot", "metadata": {"utter_action": f"utter_ask_{known[earlier]}"}}
    events = [user("book_train"), *slots[:earlier], asking, user("inform"), *slots[earlier:]]
    tracker = {
        "sender_id": uuid4().hex,
        "slots": {name: VALUES[name] if name in known else None for name in VALUES},
        "events": events,
        "active_loop": {"name": "travel_form"},
    }
    asked = next(name for name in VALUES if name not in known)
    return {"response": f"utter_ask_{asked}", "tracker": tracker, "channel": {"name": "rest"}}


def with_thumb(request, reply, up):
    """The request that follows when the user answers the reply with feedback."""
    metadata = {"utter_action": request["response"], "nlg": reply["nlg"]}
    events = [
        *request["tracker"]["events"],
        {"event": "bot", "text": reply["text"], "metadata": metadata},
        user("feedback_positive" if up else "feedback_negative"),
    ]
    tracker = request["tracker"] | {"events": events}
    return request | {"response": "utter_thanks_for_feedback", "tracker": tracker}


def teach(server, likes, random, seconds=0.0, thumbs=THUMBS):
    started = time.monotonic()
    for sent in range(thumbs):
        request = moment(random)
        reply = server.reply(request)
        server.reply(with_thumb(request, reply, likes(reply["text"]) != (random.random() < NOISE)))
        time.sleep(max(started + seconds * sent / thumbs - time.monotonic(), 0))


def sample(server, random, count=SAMPLES):
    return [server.reply(moment(random))["text"] for _ in range(count)]


def run(config, likes, seed, seconds):
    random = Random(seed)
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server("-c", config, "--database", f"sqlite:///{folder}/nlg.db") as server,
    ):
        before = sample(server, random, SAMPLES // 2)
        teach(server, likes, random, seconds)
        time.sleep(SETTLE_SECONDS)
        after = sample(server, random)
    return fmean(map(likes, before)), fmean(map(likes, after)), len(set(after))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--config", type=Path, default=CONFIG)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=0, help="to spread the thumbs over")
    parser.add_argument("--taste", action="append")
    options = parser.parse_args()
    print(f"| Taste | Before | After | Worst run | Distinct of {SAMPLES} |\n" + "|---" * 5 + "|")
    for name, likes in tastes():
        if name in (options.taste or [name]):
            seeds = range(options.first_seed, options.first_seed + options.seeds)
            runs = [run(options.config.resolve(), likes, seed, options.seconds) for seed in seeds]
            before, after, distinct = zip(*runs, strict=True)
            shares = f"{fmean(before):.0%} | {fmean(after):.0%} | {min(after):.0%}"
            print(f"| {name} | {shares} | {fmean(distinct):.0f} |", flush=True)


if __name__ == "__main__":
    main()
