"""The model-written cases of english_cases.yml, through real trees, grammar and values."""

import re
from itertools import permutations, product
from pathlib import Path

import pytest
import yaml

from nlg_server.config.loader import read_config
from nlg_server.config.schema import Intention
from nlg_server.planning.goals import Goal
from nlg_server.planning.phrasebook import Phrasebook
from nlg_server.planning.planner import Planner
from nlg_server.planning.state import Known, State
from nlg_server.planning.trees import Join, Leaf, Operator

CASES = yaml.safe_load(Path(__file__).with_name("english_cases.yml").read_text())["joins"]


def every_tree(slots):
    if len(slots) == 1:
        yield Leaf(slots[0])
    for cut in range(1, len(slots)):
        for parts in product(Operator, every_tree(slots[:cut]), every_tree(slots[cut:])):
            yield Join(*parts)


def all_results(sentences):
    """All that any tree can make of the sentences, with a slot for each and no kinds given."""
    slots, known, asked, renamed = {}, [], [], {}
    for sentence in sentences:
        match = re.search(r"\{(\w+)\}", sentence)
        if match is None:
            asked.append(f"asked{len(asked)}")
            slots[asked[-1]] = {"question": sentence}
        elif match[1] in slots:  # The same placeholder twice stands for two equal values.
            renamed["{twin}"] = match[0]
            slots["twin"] = {"statement": sentence.replace(match[0], "{twin}")}
            known.append(Known("twin", twin=match[1]))
        else:
            slots[match[1]] = {"statement": sentence}
            known.append(Known(match[1]))
    config = read_config(yaml.safe_dump({"tasks": {"t": {"slots": slots}}}), Path("nlg.yml"))
    phrasebook = Phrasebook(config)
    planner = Planner(phrasebook.tasks["t"], phrasebook, None)
    intention = Intention.REQUEST if asked else Intention.INFORM
    goal = Goal("t", intention, tuple(asked or slots))
    state = State(goal, len(known), tuple(known), frozenset(each.slot for each in known))
    return {
        candidate.wording.template.text.replace("{twin}", renamed.get("{twin}", ""))
        for order in permutations(slots)
        for tree in every_tree(order)
        for candidate in planner.candidates(state, [tree], wordings=30)
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["from"]))
def test_join(case):
    results = all_results(case["from"])
    assert results
    assert "gives" not in case or case["gives"] in results
    for wrong in case.get("never", ()):
        assert not any(wrong.lower() in result.lower() for result in results)
