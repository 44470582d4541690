"""Rasa Pro's string conditions, in the language of pypred: `slots.age >= 18 and not slots.member`.

As there, `and` and `or` bind equally and from the right, and text is compared with its case.
"""

import operator
import re
from collections.abc import Callable, Sized
from typing import Any

from nlg_server.rasa.templates import TemplateError, Values

MAX_TOKENS = 500

Expression = Callable[[Values], Any]

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_WORD = re.compile(r"[\w.:;-]+")
_TOKEN = re.compile(rf"""#.*|("[^"]*"|'[^']*'|{_NUMBER.pattern}|{_WORD.pattern}|[<>!=]=|\S)""")


class _Nothing:
    """`undefined`, the value of an unknown name, or `empty`, which also equals "" and []."""

    def __bool__(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        is_empty = isinstance(other, Sized) and not other
        return isinstance(other, _Nothing) or (self is _EMPTY and is_empty)

    def __hash__(self) -> int:
        return 0


def _ordering(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    return lambda a, b: not (isinstance(a, _Nothing) or isinstance(b, _Nothing)) and compare(a, b)


_UNDEFINED, _EMPTY = _Nothing(), _Nothing()
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": _UNDEFINED, "empty": _EMPTY}
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "==": operator.eq,
    "is": operator.eq,
    "!=": operator.ne,
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "contains": lambda whole, part: hasattr(whole, "__contains__") and part in whole,
}
_KEYWORDS = {"and", "or", "not", "matches", *_COMPARISONS}


class Predicate:
    def __init__(self, source: str) -> None:
        self.names: list[str] = []
        """The dotted names that it looks up."""
        self._tokens = [token for token in _TOKEN.findall(source) if token][::-1]
        if len(self._tokens) > MAX_TOKENS:
            raise TemplateError(f"it has more than {MAX_TOKENS} words and signs")
        try:
            self._evaluate = self._expression()
        except RecursionError:
            raise TemplateError("it has too many brackets") from None
        if self._tokens:
            raise TemplateError(f"unexpected `{self._tokens[-1]}`")

    def __call__(self, slots: Values) -> bool:
        try:
            return bool(self._evaluate({"slots": slots}))
        except TypeError:  # Such as an empty slot compared with a number.
            return False

    def _accept(self, word: str) -> bool:
        found = bool(self._tokens) and self._tokens[-1].lower() == word
        if found:
            self._tokens.pop()
        return found

    def _take(self) -> str:
        if not self._tokens:
            raise TemplateError("it ends too soon")
        return str(self._tokens.pop())

    def _expression(self) -> Expression:
        left = self._negation()
        if self._accept("and"):
            both = self._expression()
            return lambda document: bool(left(document) and both(document))
        if self._accept("or"):
            either = self._expression()
            return lambda document: bool(left(document) or either(document))
        return left

    def _negation(self) -> Expression:
        if self._accept("not"):
            negated = self._negation()
            return lambda document: not negated(document)
        return self._comparison()

    def _comparison(self) -> Expression:
        left = self._operand()
        if self._accept("matches"):
            try:
                search = re.compile(self._take().strip("'\"")).search
            except re.error as error:
                raise TemplateError(f"its regular expression has a fault ({error})") from None
            return lambda document: isinstance(text := left(document), str) and bool(search(text))
        sign = next((sign for sign in _COMPARISONS if self._accept(sign)), None)
        if sign is None:
            return left
        compare = _COMPARISONS["!=" if sign == "is" and self._accept("not") else sign]
        right = self._operand()
        return lambda document: compare(left(document), right(document))

    def _operand(self) -> Expression:
        token = self._take()
        if token == "(":
            inner = self._expression()
            if not self._accept(")"):
                raise TemplateError("a `)` is missing")
            return inner
        if token == "{":
            members = []
            while not self._accept("}"):
                members.append(self._operand())
            return lambda document: {member(document) for member in members}
        if len(token) > 1 and token[0] in "'\"":
            return lambda _: token[1:-1]
        if _NUMBER.fullmatch(token) or token.lower() in _CONSTANTS:
            constant = _CONSTANTS[token.lower()] if token.isalpha() else float(token)
            return lambda _: constant
        if token.lower() in _KEYWORDS or not _WORD.fullmatch(token):
            raise TemplateError(f"unexpected `{token}`")
        self.names.append(token)
        path = token.split(".")
        return lambda document: _look_up(document, path)


def _look_up(value: Any, path: list[str]) -> Any:
    for key in path:
        if key not in value:
            return _UNDEFINED
        value = value[key]
    return value
