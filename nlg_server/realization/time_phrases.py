"""Dates and times as English speakers type them, and the preposition that each one needs."""

import re

from nlg_server.realization.numerals import NUMBER_WORDS
from nlg_server.realization.shapes import Lead, Shape
from nlg_server.realization.worded import Worded

_WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)"
_FULL_MONTH = (
    "(?:january|february|march|april|may|june|july|august|september|october|november|december)"
)
_MONTH = rf"(?:{_FULL_MONTH}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.?)"
_SEASON = "(?:spring|summer|autumn|fall|winter)"
_DAYTIME = "(?:morning|afternoon|evening)"
_UNIT = "(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|night|week|fortnight|month|quarter|year)"
_NUMBER = rf"(?:\d{{1,4}}|one|{NUMBER_WORDS})"
_AMOUNT = rf"(?:(?:about|around) )?(?:{_NUMBER}|an?|half an?|a few|a couple(?: of)?) {_UNIT}s?"
_MERIDIEM = r"(?: ?[ap]\.?m\.?| o['\u2019]?clock)"
_CLOCK = rf"(?:{_NUMBER}(?:[:.]\d\d)?{_MERIDIEM}|\d\d?:\d\d|noon|midday|midnight)"
_ORDINAL = r"\d\d?(?:st|nd|rd|th)"
_NAMED_DAY = "(?:today|tonight|tonite|tomorrow|tmrw|tomorow|tommorr?ow|yesterday)"
_PERIOD = rf"(?:{_WEEKDAY}|{_MONTH}|{_SEASON}|{_DAYTIME}|{_UNIT}|weekend|weekday)"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_ADVERB = _pattern(
    rf"(?:(?:early|late|later|earlier|first thing|some ?time|any ?time) )?"
    rf"(?:{_NAMED_DAY}|(?:the )?(?:day|week) (?:after|before) (?:{_NAMED_DAY}|next|last)"
    rf"|(?:this|next|last|every|each|any|all)(?: coming| other)? {_PERIOD}"
    rf"|{_AMOUNT} (?:ago|later|earlier|from (?:now|{_NAMED_DAY})"
    rf"|(?:on |from |this |next )?(?:{_WEEKDAY}|{_NAMED_DAY})))\b"
    r"|(?:(?:right )?now|asap|as soon as|as early as|right away|straight away|immediately|soon"
    r"|later|earlier|whenever|any ?time|some ?time|daily|weekly|monthly|overnight)\b"
    r"|(?:early|late)(?:$|(?= in | on | at ))"
)
_OWN_PREPOSITION = _pattern(
    r"(on|at|in|for|from|by|until|till|after|before|around|between|within|during|over|since"
    r"|(?:just|right|shortly) (?:after|before)|no (?:later|earlier) than) (.+)"
)
_POINT_PREPOSITIONS = ("on", "at", "in", "for", "from", "by", "until", "till")
_DURATION = _pattern(_AMOUNT)
_PART_OF_DAY = _pattern(rf"(?:the )?((?:early |late |mid-?)?{_DAYTIME}s?)")
_PREPOSITION_NEEDED = _pattern(
    rf"(?P<at>(?:{_CLOCK}(?: .*)?|night|lunch ?time|dawn|dusk"
    r"|the (?:end|start|beginning) of .*))"
    rf"|(?P<in>(?:early |late |mid[- ]?)?(?:{_MONTH}|(?:the )?{_SEASON})(?: \d{{4}})?"
    r"|the middle of .*)"
    rf"|(?P<on>(?:{_WEEKDAY}|{_MONTH} \d\d?(?:st|nd|rd|th)?|the {_ORDINAL})(?:,? .*)?)"
)
# Where the designer has not said that a slot is a date or time, each word must show it.
_TIME_WORD = (
    rf"(?:{_PERIOD}s?|{_NAMED_DAY}|{_CLOCK}|{_ORDINAL}|now|asap|soon|later|earlier|immediately"
    r"|right away|straight away|whenever|any ?time|some ?time|lunch ?time)"
)
_LINKING_WORD = (
    rf"(?:{_NUMBER}|on|at|in|for|from|by|until|till|after|before|around|about|between|within|during"
    r"|over|the|an?|of|and|or|to|this|next|last|every|any|coming|early|late|half|few|couple|right"
    r"|as|possible|ago)"
)
_ONLY_TIME_WORDS = _pattern(
    rf"(?>{_LINKING_WORD},? (?!{_MERIDIEM}))*?{_TIME_WORD}"
    rf"(?:,? (?>(?:{_TIME_WORD}|{_LINKING_WORD})(?=[ ,]|$)))*"
    rf"|(?:at|after|before|around) \d\d?"
)
_ALSO_NAME = re.compile("Sun|Sat|Mon|Jan|Mar|Spring|Summer|Autumn|Fall|Winter|Noon|Midnight")
_LOWER_CASE_NAME = re.compile(
    rf"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|(?!may\b){_FULL_MONTH}|may(?= \d))\b"
)
_PROPER = _pattern(rf"{_WEEKDAY}|{_MONTH}|[ap]\.?m\.?|\d.*")

ADVERB = Shape(lead=Lead.ADVERB)
PREPOSITIONAL = Shape(lead=Lead.PREPOSITION)
_PLAIN = Shape()


def word_time_phrase(text: str, declared: bool) -> Worded | None:
    """Word a date or time, or decline. `declared` tells that the slot is known to hold one."""
    if not declared and (not _ONLY_TIME_WORDS.fullmatch(text) or _may_be_name(text)):
        return None
    text = _LOWER_CASE_NAME.sub(lambda name: name[0].title(), text)
    if _ADVERB.match(text):
        text = _in_mid_sentence(text)
        return Worded(ADVERB, f"the {text}" if text.startswith(("day ", "week ")) else text)
    if own := _OWN_PREPOSITION.fullmatch(text):
        return _with_own_preposition(_in_mid_sentence(text), own[1].lower(), own[2])
    if daytime := _PART_OF_DAY.fullmatch(text):
        nominal = f"the {_in_mid_sentence(daytime[1])}"
        if declared:
            return Worded(PREPOSITIONAL, f"in {nominal}", nominal=nominal)
        return Worded(_PLAIN, text, f"in {nominal}", nominal)
    if needed := _PREPOSITION_NEEDED.fullmatch(text):
        return Worded(_PLAIN, text, f"{needed.lastgroup} {text}")
    return Worded(_PLAIN, text) if declared else None


def _with_own_preposition(text: str, preposition: str, rest: str) -> Worded:
    if preposition == "in" and _DURATION.fullmatch(rest):
        return Worded(PREPOSITIONAL, text, nominal=f"{rest} from now")
    return Worded(PREPOSITIONAL, text, nominal=rest if preposition in _POINT_PREPOSITIONS else "")


def _may_be_name(text: str) -> bool:
    """Capitals where a date has none mark a name: "After Midnight"."""
    if _ALSO_NAME.fullmatch(text):
        return True
    return any(word.istitle() and not _PROPER.fullmatch(word) for word in text.split()[1:])


def _in_mid_sentence(text: str) -> str:
    """Undo the capital that a phone puts on a message's first word."""
    return text if text[1:2].isupper() else text[0].lower() + text[1:]
