"""Corpus BLEU of generated prompts against what people wrote in Schema-Guided Dialogue.

    python -m benchmarks.sgd [--split train]

Develop against `--split train`; the test split is for reporting.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import sacrebleu
import yaml

from benchmarks.measuring import reference_data
from nlg_server.planning.trees import Join, Operator, Tree
from nlg_server.rasa.events import History
from nlg_server.service.bot import Bot, assemble_bot, load_bot
from nlg_server.service.generation import Generator
from tests.servers import running_server

Turn = dict[str, Any]
SYSTEMS = ("top", "served", "top, no n-gram", "top, no aggregation")


def response_name(turn: Turn) -> str:
    return "utter_ask_" + "_and_".join(turn["ask"]) if turn["ask"] else "utter_confirm"


def write_config(service: Path, turns: list[Turn], folder: Path) -> Path:
    """The service's sentences unchanged, with its corpus and a response for each set of slots."""
    config = yaml.safe_load((service / "sentences.yml").read_text())
    responses = {
        response_name(turn): {"task": "booking", "intention": "request", "slots": turn["ask"]}
        for turn in turns
        if len(turn["ask"]) > 1
    }
    responses["utter_confirm"] = {"task": "booking", "intention": "confirm"}
    config |= {"corpus": str(service.resolve() / "corpus.txt"), "responses": responses}
    (folder / "domain.yml").write_text("responses: {}\n")
    (folder / "nlg.yml").write_text(
        yaml.safe_dump(config | {"domain": "domain.yml"}, sort_keys=False)
    )
    return folder / "nlg.yml"


def unaggregated(tree: Tree) -> Tree:
    if isinstance(tree, Join):
        return Join(Operator.STOP, unaggregated(tree.left), unaggregated(tree.right))
    return tree


def top_sentences(bot: Bot, turns: list[Turn], aggregate: bool = True) -> list[str]:
    generator, reader, planner = (
        Generator(bot.planners),
        bot.readers["booking"],
        bot.planners["booking"],
    )
    best, texts = {}, []
    for turn in turns:
        response = response_name(turn)
        goal = bot.goals.find(response, None)
        state, values, *_ = reader.read(goal, turn["confirm"], response, History([]), False)
        if state not in best:
            trees = generator.population("booking", state.group)
            trees = trees if aggregate else [unaggregated(tree) for tree in trees]
            best[state] = planner.candidates(state, trees)[0]
        texts.append(best[state].wording.template.fill(values))
    return texts


def served_sentences(config: Path, turns: list[Turn]) -> list[str]:
    with running_server("-c", config) as server:
        replies = [
            server.reply({"response": response_name(turn), "tracker": {"slots": turn["confirm"]}})
            for turn in turns
        ]
    return [reply.get("text", "") for reply in replies]


def is_faithful(turn: Turn, text: str) -> bool:
    """Each value once, and with the values taken out no figure or placeholder is left."""
    rest = text.lower()
    for value, count in sorted(Counter(turn["confirm"].values()).items(), key=lambda v: -len(v[0])):
        core = re.sub(r"^(the|an?) ", "", value.lower().rstrip("."))
        rest, found = re.subn(rf"(?<!\w){re.escape(core)}(?!\w)", "", rest)
        if found != count:
            return False
    return bool(text) and not re.search(r"[\d{}]", rest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("train", "test"), default="test")
    parser.add_argument("--show", type=int, default=0, help="print this many turns a service")
    options = parser.parse_args()
    all_turns: list[Turn] = []
    texts: dict[str, list[str]] = {system: [] for system in SYSTEMS}
    for service in sorted((reference_data() / "sgd").iterdir()):
        lines = (service / f"{options.split}.jsonl").read_text().splitlines()
        turns = [json.loads(line) for line in lines]
        with tempfile.TemporaryDirectory() as folder:
            config = write_config(service, turns, Path(folder))
            bot = load_bot(config, [])
            phrasebook = bot.planners["booking"].phrasebook
            own = (
                top_sentences(bot, turns),
                served_sentences(config, turns),
                top_sentences(assemble_bot(bot.config, bot.domain, phrasebook, None), turns),
                top_sentences(bot, turns, aggregate=False),
            )
        for system, sentences in zip(SYSTEMS, own, strict=True):
            texts[system] += sentences
        all_turns += turns
        print(f"{service.name}: top {bleu(own[0], turns):.1f}, served {bleu(own[1], turns):.1f}")
        for at in Random(0).sample(range(len(turns)), options.show):
            print(f"  person: {turns[at]['text']}\n     top: {own[0][at]}\n  served: {own[1][at]}")
    print(f"\n{len(all_turns)} turns\n{'':22}BLEU  words  unfaithful")
    for system, sentences in texts.items():
        words = fmean(len(text.split()) for text in sentences)
        faults = sum(not is_faithful(*pair) for pair in zip(all_turns, sentences, strict=True))
        print(f"{system:22}{bleu(sentences, all_turns):4.1f}  {words:5.1f}  {faults:10}")


def bleu(sentences: list[str], turns: list[Turn]) -> float:
    references = [[turn["text"] for turn in turns]]
    return sacrebleu.corpus_bleu(sentences, references, tokenize="intl").score


if __name__ == "__main__":
    main()
