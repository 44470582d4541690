from pathlib import Path

import pytest

from nlg_server.config.located_yaml import parse_yaml
from nlg_server.service.studio.suggestions import Suggestion, suggestions

START = """\
tasks:
  hotel_form:
    slots:
      breakfast:
        question: Do you want breakfast?
        # Not said back: its wording is a guess.
"""


def suggested(*comments):
    text = START + "\n".join(f"        # {line}" for line in comments)
    return suggestions(text, parse_yaml(text, Path("nlg.yml")))


@pytest.mark.parametrize(
    ("comments", "statement"),
    [
        (['statement: "You chose {breakfast}."', "A remark."], "You chose {breakfast}."),
        (
            ["statement:", "  true: With it.", "  false: None."],
            {"true": "With it.", "false": "None."},
        ),
    ],
)
def test_a_statement_in_comments_is_suggested_with_its_reason(comments, statement):
    wanted = Suggestion("hotel_form", "breakfast", statement, "its wording is a guess.")
    assert suggested(*comments) == [wanted]


@pytest.mark.parametrize("comment", ['statement: "Unclosed', "statement:", "A remark."])
def test_other_comments_suggest_nothing(comment):
    assert suggested(comment) == []
