"""Numbers, counts and sums of money in words."""

import math
import re
from decimal import Decimal

from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol

from nlg_server.config.schema import Kind
from nlg_server.realization.shapes import Number, Shape
from nlg_server.realization.worded import Worded

NUMBER_WORDS = (
    "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen"
    "|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
)
_LARGEST_INTEGER = 10**30
_LARGEST_EXACT_FLOAT = 2.0**53
_SMALLEST_FRACTION = 1e-12
_LARGEST_UNDECLARED_COUNT = 999
_MONEY_DECIMALS = 8
_SHAPES = {number: Shape(number) for number in (*Number, None)}

# Three decimals are left alone, since "1.000" is a thousand in much of the world.
_NUMERAL = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]{1,2})?")
_COUNT = re.compile(
    rf"""(?:(?:just|only|about|around|maybe|at\ least|at\ most|up\ to)\ )?(?:
        (?P<ZERO>0|zero|none|no)
      | (?P<MANY>(?:1|one)\ (?:or|to|and|hundred|thousand|dozen)|a\ (?:couple|few|dozen|hundred)
          |several|both|{NUMBER_WORDS}|(?!1(?:\ |$))[0-9][0-9,.]*)
      | (?P<ONE>1|one|an?|single)
    )(?P<rest>[ -].*)?""",
    re.VERBOSE | re.IGNORECASE,
)
_PLAINER_COUNTS = {"a": "one", "an": "one", "none": "0", "no": "0"}
_ALONE = re.compile(r"(?:just |only )?(?:me|myself)", re.IGNORECASE)


class NumberWriter:
    def __init__(self, locale: Locale | None, english: bool) -> None:
        self._english = english
        group, point = (
            (get_group_symbol(locale), get_decimal_symbol(locale)) if locale else ("", ".")
        )
        self._marks = str.maketrans({",": group, ".": point})

    def word(self, value: float, kind: Kind) -> Worded | None:
        """Only counts and money take separators: any other number may be a year or a code."""
        largest = _LARGEST_INTEGER if isinstance(value, int) else _LARGEST_EXACT_FLOAT
        if value and not _SMALLEST_FRACTION <= abs(value) <= largest:
            return None
        grouping = "," if kind in (Kind.COUNT, Kind.MONEY) else ""
        if value == math.floor(value):
            text = format(int(value), grouping)
        else:
            text = format(_decimal(value, kind), f"{grouping}f")
        return Worded(_SHAPES[_number(value, kind)], text.translate(self._marks))

    def read(self, text: str, kind: Kind) -> Worded | None:
        """Word a text that is a number or begins with a count."""
        if _NUMERAL.fullmatch(text):
            if kind in (Kind.COUNT, Kind.MONEY):
                return self.word(float(text), kind)
            return Worded(_SHAPES[_number(float(text), kind)], text)
        if not self._english or kind not in (Kind.COUNT, Kind.MONEY, Kind.TEXT):
            return None
        if kind is Kind.COUNT and _ALONE.fullmatch(text):
            return self.word(1, kind)
        count = _COUNT.fullmatch(text)
        if not count:
            return None
        number = Number.ZERO if count["ZERO"] else Number.ONE if count["ONE"] else Number.MANY
        if kind is Kind.COUNT:
            if text.istitle() and not count["rest"]:
                text = text.lower()
            return Worded(_SHAPES[number], _PLAINER_COUNTS.get(text, text))
        return Worded(_SHAPES[Number.ONE], text) if text.lower() == "one" else None


def _decimal(value: float, kind: Kind) -> Decimal:
    exact = Decimal(f"{value:.15g}")  # Sheds the noise of 0.1 + 0.2.
    if kind is not Kind.MONEY:
        return exact
    decimals = len(f"{exact:f}".partition(".")[2])
    left_by_division = decimals > _MONEY_DECIMALS and abs(value) >= 1
    return Decimal(f"{value:.2f}") if decimals < 2 or left_by_division else exact


def _number(value: float, kind: Kind) -> Number | None:
    if value == 1 and kind in (Kind.COUNT, Kind.MONEY, Kind.TEXT):
        return Number.ONE
    if kind is Kind.COUNT or (kind is Kind.TEXT and 0 <= value <= _LARGEST_UNDECLARED_COUNT):
        return Number.ZERO if value == 0 else Number.MANY
    return None
