import pytest

from nlg_server.rasa.domain_checks import domain_problems

DOMAIN = """\
slots:
  member: {type: bool}
  age: {type: float}
  city: {type: text}
  sure: {type: text, mappings: [{type: from_intent, intent: affirm, value: true}]}
  tier: {type: categorical, values: [gold, silver]}
responses:
  utter_a:
  - text: Hi
"""


def when(name, value):
    return f"condition: [{{type: slot, name: {name}, value: {value}}}]"


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("custom: [a]", "cannot carry this `custom`"),
        ("attachment: a.pdf", "cannot carry this `attachment`"),
        ("image: https://${NOT_SET}/a.png", "`${NOT_SET}` in `utter_a` is not replaced"),
        (when("member", "'true'"), "can never match"),
        (when("member", "yes"), "can never match"),
        (when("age", "'18'"), "can never match"),
        (when("city", "true"), "can never match"),
        (when("tier", "golf"), "Did you mean `gold`?"),
        (when("citty", "a"), "Did you mean `city`?"),
        ("condition: []", "never picks"),
        ("condition: slots.agee > 1", "Did you mean `age`?"),
        ("condition: slots.tier is gold", "`'gold'`"),
    ],
)
def test_a_fault_is_named_with_its_line(domain_of, part, expected):
    (problem,) = domain_problems(domain_of(f"{DOMAIN}    {part}"))
    assert problem.where.line == 9
    assert expected in str(problem)


@pytest.mark.parametrize(
    "part",
    [
        when("member", "false"),
        when("age", "null"),
        when("tier", "GOLD"),
        when("sure", "true"),
        when("requested_slot", "age"),
        "condition: slots.tier is 'gold'",
        "image: '${age}'",
    ],
)
def test_what_works_is_passed(domain_of, part):
    assert domain_problems(domain_of(f"{DOMAIN}    {part}")) == []


def test_a_pro_bot_without_its_model_lacks_the_built_in_responses(domain_of):
    (problem,) = domain_problems(domain_of(DOMAIN + "flows: {pay: {steps: [{collect: age}]}}"))
    assert "trained model" in problem.remedy
