"""Prints prompts served in simulated conversations, for a reader to judge.

    python -m benchmarks.sample_prompts FOLDER

FOLDER holds NAME.yml (a config) and NAME.values.yml (for each slot, a list of values) per domain.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import yaml

from nlg_server.config.loader import load_config
from nlg_server.config.schema import Config, Intention, TaskConfig
from tests.conversations import Conversation
from tests.servers import Server, running_server

Values = dict[str, list[Any]]


class ServedConversation(Conversation):
    def peek(self, response: str, **arguments: Any) -> dict[str, Any]:
        return self.responder.reply(json.loads(self.body(response, **arguments)))


def conversation(
    server: Server, config: Config, task: TaskConfig, values: Values, random: Random
) -> Iterator[str]:
    """A user who gives some slots unasked, changes their mind, and is sometimes not understood."""
    chat = ServedConversation(server, task.name)
    given = {slot: random.choice(values[slot]) for slot in task.slots if random.random() < 0.25}
    chat.user(**given)

    def line(response: str, event: str) -> str:
        text = chat.bot(response).get("text", "(canned)")
        known = {slot: value for slot, value in chat.slots.items() if value is not None}
        return f"{response} after {event}; known: {json.dumps(known, ensure_ascii=False)}\n  {text}"

    event = "the opening message"
    for slot in (name for name, each in task.slots.items() if each.questions):
        while chat.slots.get(slot) is None:
            yield line(f"utter_ask_{task.name}_{slot}", event)
            filled, luck = (
                [name for name, v in chat.slots.items() if v is not None],
                random.random(),
            )
            answered = random.choice(filled) if luck < 0.15 and filled else slot
            chat.user(**{answered: random.choice(values[answered])})
            event = f"the user gave {answered}"
            if luck > 0.92:
                chat.refuse(slot)
                event = "a refused answer"
    chat.set(**{slot: random.choice(values[slot]) for slot in task.slots if slot not in chat.slots})
    for name, response in config.responses.items():
        if response.task == task.name and response.intention is not Intention.REQUEST:
            yield line(name, "the last answer")


def prompts(server: Server, config: Config, values: Values, random: Random) -> Iterator[str]:
    seen = set()
    for _ in range(200):
        for task in config.tasks.values():
            for entry in conversation(server, config, task, values, random):
                if (text := entry.partition("\n")[2]) not in seen:
                    seen.add(text)
                    yield entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", type=int, default=60, help="distinct prompts a domain")
    options = parser.parse_args()
    for values_file in sorted(options.folder.resolve().glob("*.values.yml")):
        name = values_file.name.removesuffix(".values.yml")
        values = yaml.safe_load(values_file.read_text())
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "nlg.yml")
            path.write_text(values_file.with_name(f"{name}.yml").read_text())
            with running_server("-c", path) as server:
                found = prompts(server, load_config(path), values, Random(name))
                for number, entry in enumerate(islice(found, options.each), 1):
                    print(f"{name} {number}: {entry}")


if __name__ == "__main__":
    main()
