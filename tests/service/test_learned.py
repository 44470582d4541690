import json
import time
from contextlib import closing

from nlg_server.config.loader import load_config
from nlg_server.evolution.evidence import Feedback, Source
from nlg_server.rasa.prompt_record import PromptRecord
from nlg_server.service.storage import open_database
from nlg_server.store.feedback import save_feedback
from nlg_server.store.guidance import Mark, MarkKind, put_mark
from tests import hotel
from tests.hotel import run


def preview(config, *arguments):
    result = run("preview", "-c", config, "--ask", "room", "city=Oslo", "--json", *arguments)
    return json.loads(result.stdout)


def store(config, write, content):
    with closing(open_database(load_config(config), None)) as database, database.writing() as each:
        write(each, content)


def test_a_banned_sentence_is_neither_previewed_nor_exported(tmp_path):
    config = hotel.save_bot(tmp_path)
    best = preview(config)["sentences"][0]
    assert best["template"] in run("export", "-c", config).stdout
    store(config, put_mark, Mark("hotel_form", 1, MarkKind.BAN, None, best["template"]))
    after = preview(config, "--explain")
    assert best["text"] not in [each["text"] for each in after["sentences"]]
    assert (after["rejected"][0]["text"], after["rejected"][0]["reason"]) == (
        best["text"],
        "banned",
    )
    assert best["template"] not in run("export", "-c", config).stdout


def test_ratings_move_the_chances(tmp_path):
    config = hotel.save_bot(tmp_path)
    before = preview(config)["sentences"]
    ratings = []
    for sentence, score in [(before[0], 0), (before[-1], 10)] * 20:
        slots = ("room",), ("city",), ("city",), ("city",)
        said = PromptRecord(
            "generated", "hotel_form", "request", 1, None, sentence["template"], *slots
        )
        identity = str(len(ratings))
        ratings.append(
            Feedback(identity, time.time(), None, Source.RATING, score, None, said, True)
        )
    store(config, save_feedback, ratings)
    after = {each["text"]: each["chance"] for each in preview(config)["sentences"]}
    assert after[before[-1]["text"]] > after.get(before[0]["text"], 0)


def test_a_database_is_never_made_and_a_named_one_must_exist(tmp_path):
    config = hotel.save_bot(tmp_path)
    result = run("preview", "-c", config, "--database", f"sqlite:///{tmp_path}/slip.db")
    assert "There is no database" in result.output
    assert preview(config)["sentences"]
    assert not list(tmp_path.rglob("*.db"))
