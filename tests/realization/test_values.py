from datetime import date

import pytest

from nlg_server.config.schema import Kind
from nlg_server.realization.shapes import Number
from nlg_server.realization.values import LONGEST_TEXT, ValueWriter


def text_of(value, kind="text", language="en"):
    return ValueWriter(language, today=lambda: date(2027, 1, 2)).word(value, Kind(kind)).text


def march(day, clock="00:00"):
    return f"2027-03-{day:02}T{clock}:00.000-08:00"


@pytest.mark.parametrize(
    "value",
    [
        None,
        " ",
        [],
        {},
        [None],
        float("nan"),
        float("inf"),
        10**400,
        "x" * (LONGEST_TEXT + 1),
        "two\nlines",
        "/affirm",
        '/inform{"city": "Seoul"}',
        [[[["deep"]]]],
        ["fine", "two\nlines"],
        list(range(50)),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_unsayable(value):
    assert ValueWriter("en").word(value, Kind.TEXT) is None


@pytest.mark.parametrize(
    ("value", "kind", "expected"),
    [
        (0, "count", "0"),
        (2.0, "count", "2"),
        ("12000", "count", "12,000"),
        (2027, "text", "2027"),
        ("007", "count", "007"),
        (0.1 + 0.2, "text", "0.3"),
        (12.5, "money", "12.50"),
        (100 / 3, "money", "33.33"),
        (0.0015, "money", "0.0015"),
        (False, "text", "no"),
        ("True", "text", "yes"),
        (["olives", "basil", "feta"], "text", "olives, basil, and feta"),
        (["olives", None], "text", "olives"),
        ("first_class", "text", "first class"),
        ("SUMMER_SALE", "text", "SUMMER_SALE"),
        ("jdoe_92", "text", "jdoe_92"),
        ("first_last@example.com", "text", "first_last@example.com"),
        ("cool_cat", "name", "cool_cat"),
        (march(5), "date", "March 5"),
        (march(5, "19:30"), "time", "7:30 PM"),
        (march(5, "09:00"), "text", "March 5 at 9 AM"),
        ("1985-07-04", "date", "July 4, 1985"),
        ("2028-03-05", "date", "March 5, 2028"),
        ("2027-13-45", "date", "2027-13-45"),
        ({"value": march(1), "grain": "month"}, "date", "March 2027"),
        ({"from": march(5, "18:00"), "to": march(6)}, "time", "in the evening"),
        ({"from": march(5, "15:00"), "to": march(5, "18:00")}, "time", "between 3 PM and 5 PM"),
        ({"from": "2027-03-05T15:00", "to": "2027-03-05T18:00"}, "time", "between 3 PM and 6 PM"),
        ({"from": march(5), "to": march(8)}, "date", "from March 5 to March 7"),
        ({"from": march(5, "17:00"), "to": None}, "time", "after 5 PM"),
        ({"value": 12.5, "unit": "EUR"}, "money", "€12.50"),
        ({"value": 2, "unit": "hour", "hour": 2}, "text", "2 hours"),
    ],
)
def test_text(value, kind, expected):
    assert text_of(value, kind) == expected


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("de", ["1.234,50", "a, b und c", "5. März, 19:30", "✓"]),
        (None, ["1234.50", "a, b, c", "2027-03-05, 19:30", "✓"]),
    ],
)
def test_other_languages(language, expected):
    values = [(1234.5, "money"), (list("abc"), "text"), (march(5, "19:30"), "text"), (True, "text")]
    assert [text_of(value, kind, language) for value, kind in values] == expected


def test_a_mapping_has_its_sayable_parts():
    worded = ValueWriter("en").word({"from": "Seoul", "price": 9.5, "note": None}, Kind.TEXT)
    assert (worded.text, worded.parts) == ("", {"from": "Seoul", "price": "9.50"})
    assert worded.shape.parts == {"from", "price"}


def test_the_cache_tells_true_from_one():
    writer = ValueWriter("en")
    shapes = [writer.word(value, Kind.TEXT).shape for value in (1, True, 1, True)]
    assert [(shape.number, shape.truth) for shape in shapes] == [
        (Number.ONE, None),
        (None, True),
    ] * 2


def test_a_cached_date_follows_the_clock():
    days = [date(2027, 1, 2)]
    writer = ValueWriter("en", today=lambda: days[-1])
    assert writer.word("2027-03-05", Kind.DATE).text == "March 5"
    days.append(date(2027, 9, 1))
    assert writer.word("2027-03-05", Kind.DATE).text == "March 5, 2027"
