"""Whether a variation's `condition` holds for a conversation's slots."""

from collections.abc import Callable
from typing import Any

from nlg_server.rasa.predicates import Predicate
from nlg_server.rasa.templates import Template, TemplateError, Values, compile_jinja

Condition = Callable[[Values], bool]


def compile_condition(condition: str | list[dict[str, Any]]) -> Condition:
    if not condition:
        return lambda _: False  # Rasa counts it as neither a default nor a match.
    if isinstance(condition, list):
        return _all_equal([(str(item["name"]), _fold_case(item["value"])) for item in condition])
    if "{{" in condition or "{%" in condition:
        template = compile_jinja(condition)
        assert isinstance(template, Template)
        return lambda slots: _holds(template.fill({"slots": slots}), slots)
    return Predicate(condition)


def _fold_case(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else value


def _all_equal(expected: list[tuple[str, Any]]) -> Condition:
    return lambda slots: all(_fold_case(slots.get(name)) == value for name, value in expected)


def _holds(predicate: str, slots: Values) -> bool:
    try:
        return Predicate(predicate)(slots)
    except TemplateError:
        return False
