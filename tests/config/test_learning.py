from pathlib import Path

import pytest

from nlg_server.config.errors import ConfigError
from nlg_server.config.loader import read_config
from nlg_server.config.schema import EvolutionConfig, FeedbackIntent


def read(text):
    return read_config(text, Path("nlg.yml"))


def test_intents_add_to_the_defaults():
    intents = read("feedback: {intents: {meh: negative, star: {entity: n, values: {A: 9}}}}")
    assert intents.feedback.intents == {
        "feedback_positive": FeedbackIntent(10),
        "feedback_negative": FeedbackIntent(0),
        "meh": FeedbackIntent(0),
        "star": FeedbackIntent(None, "n", {"a": 9}),
    }


def test_evolution_settings():
    config = read("evolution: {population: 30, mutation: 1}").evolution
    assert config == EvolutionConfig(population=30, mutation=1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("feedback: {intents: {meh: 11}}", "from 0 to 10"),
        ("feedback: {intents: {meh: }}", "from 0 to 10"),
        ("feedback: {intents: {meh: {values: {a: 1}}}}", "`entity` is missing"),
        ("feedback: {intents: [meh]}", "intents by name"),
        ("feedback: {min_confidense: 1}", "min_confidence"),
        ("evolution: {population: 20.5}", "whole number"),
        ("evolution: {crossover: true}", "from 0 to 1"),
        ("evolution: {population: 4, elites: 4}", "Keep `elites` below"),
    ],
)
def test_mistakes_are_named(text, cause):
    with pytest.raises(ConfigError, match=cause):
        read(text)
