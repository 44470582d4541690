import json
import subprocess
import sys

import pytest

from nlg_server.service.experiments import managing
from tests import hotel


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.setattr(managing, "PICK_UP_SECONDS", 0)
    return hotel.save_bot(tmp_path)


def experiment(config, *arguments):
    return hotel.run("experiment", *arguments, "-c", config)


def test_a_tests_life(config):
    assert "no test yet" in experiment(config, "list").output
    started = experiment(config, "start", "spring", "--share", 0.2, "--channel", "rest").output
    assert "20% of senders and keeps learning" in started
    assert "`spring` overlaps" in experiment(config, "start", "summer").output
    assert "is frozen" in experiment(config, "start", "b", "--channel", "slack", "--freeze").output
    report = json.loads(experiment(config, "report", "spring", "--json").output)
    assert (report["verdict"], report["reason"]) == ("undecided", "no_conversations")
    assert report["arms"]["canned"]["conversations"] == 0
    assert "more conversations would probably" in experiment(config, "report", "spring").output
    assert "Did you mean `spring`?" in experiment(config, "report", "sprig").output
    config.write_text("tasks: [")  # Stopping must work while the config is broken.
    assert "now gets canned" in experiment(config, "stop", "spring", "--keep", "canned").output
    assert "stopped, kept canned" in experiment(config, "list").output


def test_a_shared_database_needs_no_config(config, tmp_path, monkeypatch, database_option):
    monkeypatch.chdir(tmp_path)
    for command in ("start", "report", "stop"):
        assert hotel.run("experiment", command, "a", "--database", database_option).exit_code == 0


def test_a_mistyped_database_is_not_taken_for_an_empty_one(tmp_path):
    result = hotel.run("erase", "ann", "--database", f"sqlite:///{tmp_path}/typo.db")
    assert (result.exit_code, "There is no database" in result.output) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_a_simulation_says_what_it_is_and_stores_nothing(config):
    options = ("simulate", "--users", 400, "--generated", 0.4, "--canned", 0.9)
    text = experiment(config, *options).output
    assert text.startswith("SIMULATED")
    assert "Canned prompts do better" in text
    assert "utter_ask_nights" in text
    assert json.loads(experiment(config, *options, "--json").output)["simulated"]
    assert "no test yet" in experiment(config, "list").output


def test_check_says_what_a_test_cannot_see(tmp_path):
    goals = {"goal_responses": {"hotel_form": ["utter_confirn"]}}
    output = hotel.run(
        "check", "-c", hotel.save_bot(tmp_path, hotel.config() | {"experiments": goals})
    ).output
    assert "only if some response follows it" in output
    assert "Did you mean `utter_confirm`?" in output


def test_neither_help_nor_a_canned_server_imports_the_store():
    modules = "nlg_server.cli.main, nlg_server.web.app"
    script = f"import sys, {modules}; sys.exit('sqlalchemy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
