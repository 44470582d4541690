"""A small hotel bot, for the tests of the designer's commands."""

import yaml
from typer.testing import CliRunner

from nlg_server.cli.main import app


def from_entity(name, type="text", **more):
    return {"type": type, "mappings": [{"type": "from_entity", "entity": name}], **more}


def domain():
    return {
        "version": "3.1",
        "entities": ["city", "room", "nights", "pin"],
        "slots": {
            "city": from_entity("city"),
            "room": from_entity("room", "categorical", values=["single", "double"]),
            "nights": from_entity("nights", "float"),
            "pin": from_entity("pin"),
        },
        "forms": {"hotel_form": {"required_slots": ["city", "room", "nights", "pin"]}},
        "responses": {
            "utter_ask_city": [{"text": "Which city are you going to?"}],
            "utter_ask_room": [
                {
                    "text": "What type of room do you want?",
                    "buttons": [{"title": "No", "payload": '/inform{{"room": "single"}}'}],
                }
            ],
            "utter_ask_nights": [{"text": "How many nights do you want to stay?"}],
            "utter_ask_pin": [{"text": "What is your PIN?"}],
            "utter_confirm": [{"text": "Shall I book it?"}],
        },
    }


def config():
    slots = {
        "city": {"question": "Where are you going?", "statement": "You are going to {city}."},
        "room": {"question": "Which room do you want?", "statement": "You want a {room} room."},
        "nights": {
            "question": "How many nights are you staying?",
            "statement": "You are staying for {nights} nights.",
        },
        "pin": {"question": "What is your PIN?"},
    }
    return {
        "domain": "domain.yml",
        "tasks": {"hotel_form": {"slots": slots}},
        "responses": {"utter_confirm": {"task": "hotel_form", "intention": "confirm"}},
    }


def save(path, content):
    path.write_text(yaml.safe_dump(content, sort_keys=False, width=999), encoding="utf-8")
    return path


def save_bot(folder, own_config=None, own_domain=None):
    """Gives the config's path."""
    save(folder / "domain.yml", own_domain or domain())
    return save(folder / "nlg.yml", own_config or config())


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
