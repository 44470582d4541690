"""A damaged config or corpus gives a ConfigError, or else a bot that replies well."""

from pathlib import Path
from random import Random

import pytest
import yaml

from nlg_server.config.errors import ConfigError
from nlg_server.config.loader import load_config, read_config
from nlg_server.config.schema import Kind
from nlg_server.planning.phrasebook import Phrasebook
from nlg_server.rasa.domain import load_domain
from nlg_server.service.bot import assemble_bot, load_bot
from nlg_server.service.responder import Responder
from tests.conftest import ROOT
from tests.conversations import Conversation
from tests.fuzz.mutations import damaged_text, damaged_value, odd_value, repeatedly, seeds
from tests.fuzz.replies import check_reply

SENTENCES = [
    ("You leave {}.", "Where do you leave from?"),
    ("You are going to {}.", "Which city are you going to?"),
    ("You want to arrive by {}.", "What time do you want to arrive?"),
    ("You'd like a {} room.", "What kind of room would you like?"),
    ("Your name is {}.", "What's your name?"),
    ("There are {} guests.", "How many guests are there?"),
    ("The table is for {} people.", "Please tell me the size of your party."),
    ("You don't need {}.", "Do you need anything else?"),
    ("I will send {} to your mother.", "How much shall I send?"),
    ("Your card has been charged on {}.", "When was it charged?"),
    ("{} is picking it up.", "Who is picking it up?"),
    ("The car that you chose costs {}, with tax.", "And the price?"),
]
_WORDS = (
    "you your I we it they there a an the to of for from in on at by and or but not that which who "
    "what where when how many much do does did is are was be been have has will would can want "
    "like leave leaving left going up please if {a} {b} {c} {a.name} {z} <OKAY> <NICE> You're"
)
WORDS = _WORDS.split()
BUILT_IN_RULES = list(load_config(ROOT / "nlg_server/planning/english/built_in.yml").grammar)
VALUES = ["Seoul", "2027-03-04", "09:30", 1, 2.5, True, "an egg", ["x", "y"], {"name": "Oslo"}]
WHOLE_CONFIG = {
    "language": "en_GB",
    "tasks": {
        "form": {
            "slots": {
                "a": {"kind": "place", "statement": "You leave {a}.", "question": ["Where from?"]},
                "b": {
                    "statement": {"true": "You want a meal.", "false": ["You want no meal."]},
                    "question": {"text": "Do you want a meal?", "weight": 2},
                    "help": "Say yes or no.",
                },
                "c": {"statement": "You go to {c}.", "wording": ["{c.name}", "<NICE> {c}"]},
            },
            "patterns": [
                {"ask": "b", "text": "<NICE>, from {a}. A meal?", "weight": 3},
                {"intention": "confirm", "text": "{a} to {c}?"},
            ],
        }
    },
    "responses": {
        "utter_confirm": {"task": "form", "intention": "confirm"},
        "utter_both": {"task": "form", "intention": "request", "slots": ["a", "b"]},
        "utter_tell": {"task": "form", "intention": "inform", "slots": ["c"]},
    },
    "grammar": {
        "NICE": ["Lovely", {"text": "<VERY> good", "weight": 0.2}],
        "VERY": ["very", "so <VERY>"],
    },
    "covering_verbs": [{"verb": "move", "covers": {"leave {place}": "from", "go to {text}": "to"}}],
    "covering_subjects": [{"subject": "we", "covers": ["you", "I"]}],
    "feedback": {"intents": {"rate": {"entity": "n", "values": {"a": 3}}}, "outcome_weight": 0.2},
    "evolution": {"population": 6, "elites": 1, "mutation": 0.3},
    "experiments": {"goal_responses": ["utter_tell"], "required_slots": {"form": ["a"]}},
}


def as_yaml(content):
    return yaml.safe_dump(content, sort_keys=False, allow_unicode=True)


def talk_to(bot, random):
    responder = Responder(bot, random)
    for task in bot.config.tasks.values():
        talk = Conversation(responder, task.name)
        for slot in random.sample(list(task.slots), len(task.slots)):
            for _ in range(random.choice([1, 1, 3])):
                check_reply(responder, talk.user().bot(f"utter_ask_{slot}"))
            talk.user(**{slot: random.choice(VALUES)})
            for response in bot.config.responses:
                check_reply(responder, talk.peek(response))


def try_config(text, random, model):
    """Whether it loads."""
    try:
        config = read_config(text, Path("nlg.yml"))
        bot = assemble_bot(config, load_domain(()), Phrasebook(config), model)
    except ConfigError as error:
        assert "nlg.yml" in str(error)  # noqa: PT017
        return False
    talk_to(bot, random)
    return True


def damaged_sentences(random):
    slots = {}
    for name, (statement, question) in zip("abc", random.choices(SENTENCES, k=3), strict=True):
        slots[name] = {"statement": statement.format(f"{{{name}}}"), "question": question}
        if random.random() < 0.5:
            slots[name]["kind"] = random.choice(list(Kind)).value
    for slot in random.sample(list(slots.values()), 2):
        key = random.choice(["statement", "question"])
        slot[key] = repeatedly(damaged_text, random, slot[key], WORDS, most=2)
    rest = {key: WHOLE_CONFIG[key] for key in ("responses", "grammar", "evolution")}
    return as_yaml({"tasks": {"form": {"slots": slots}}} | rest)


def damaged_grammar(random):
    names = ["NICE", "VERY", *random.sample(BUILT_IN_RULES, 2)]
    words = [*WORDS[-10:], *(f"<{name}>" for name in names * 3)]
    grammar = {
        name: [
            {
                "text": damaged_text(
                    random, random.choice(["Right.", "so good", "<VERY> <VERY>"]), words
                ),
                "weight": random.choice([1, 1, 1, 0.2, 1e-300, 1e308]),
            }
            for _ in range(random.randint(1, 2))
        ]
        + ["fine"] * random.randrange(2)
        for name in random.sample(names, 2)
    }
    return as_yaml(WHOLE_CONFIG | {"grammar": WHOLE_CONFIG["grammar"] | grammar})


def damaged_structure(random):
    return as_yaml(repeatedly(damaged_value, random, WHOLE_CONFIG, odd_value, most=2))


def damaged_yaml(random):
    syntax = ["&x", "*x", "<<:", "!!int", "!x", "---", "? ", "- ", "|", "null", "0x1", "%YAML"]
    return damaged_text(random, as_yaml(WHOLE_CONFIG), [*syntax, *WORDS[-10:]])


def try_corpus(folder, random):
    lines = (ROOT / "models/travel.txt").read_text(encoding="utf-8").splitlines()
    lines = [repeatedly(damaged_text, random, line, WORDS) for line in random.sample(lines, 30)]
    kept = (line for line in lines if "\0" not in line or random.random() < 0.2)
    (folder / "corpus.txt").write_text("\n".join(kept), encoding="utf-8")
    config = WHOLE_CONFIG | {"corpus": "corpus.txt", "language": random.choice(["en", "de"])}
    (folder / "nlg.yml").write_text(as_yaml(config), encoding="utf-8")
    try:
        bot = load_bot(folder / "nlg.yml", ())
    except ConfigError as error:
        assert "corpus.txt" in str(error)  # noqa: PT017
        return False
    talk_to(bot, random)
    return True


def share_that_loads(damage, count, model):
    loaded = []
    for seed in seeds(count):
        text = damage(random := Random(seed))
        try:
            loaded.append(try_config(text, random, model))
        except Exception as error:
            error.add_note(f"Seed {seed}:\n{text}")
            raise
    return sum(loaded) / len(loaded)


def test_sentences(model):
    assert 0.2 < share_that_loads(damaged_sentences, 40, model) < 1


@pytest.mark.parametrize(
    "statement", ["Your name would n't be {a}.", "The table is for for {a} people."]
)
def test_sentences_that_once_failed(model, statement):
    slots = {
        "a": {"statement": statement, "question": "How many?"},
        "b": {"statement": "The table is for {b} people.", "question": "And now?"},
    }
    responses = {"utter_confirm": WHOLE_CONFIG["responses"]["utter_confirm"]}
    config = {"tasks": {"form": {"slots": slots}}, "responses": responses}
    assert try_config(as_yaml(config), Random(0), model)


def test_grammar(model):
    assert 0.1 < share_that_loads(damaged_grammar, 30, model) < 1


def test_structure(model):
    assert 0.05 < share_that_loads(damaged_structure, 60, model) < 1


def test_yaml(model):
    assert 0.05 < share_that_loads(damaged_yaml, 60, model) < 1


def test_corpus(tmp_path):
    assert sum(try_corpus(tmp_path, Random(seed)) for seed in seeds(5)) >= 2
