"""Reads days and times of day, and writes them as the bot says them."""

import re
from calendar import day_name, month_name
from datetime import date

_HOURS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_MONTHS = {name[:3].lower(): number for number, name in enumerate(month_name) if name}
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]}|t)?" for name in month_name if name)
_DAY_OF_MONTH = r"\d\d?(?:st|nd|rd|th)?(?![\d:]| ?[ap]\.?m\b)"
# The earliest and the latest hour that each stands for.
_PARTS_OF_DAY = {
    "morning": (6, 12),
    "afternoon": (12, 18),
    "evening": (18, 23),
    "any time": (0, 24),
    "anytime": (0, 24),
    "noon": (12, 12),
    "midday": (12, 12),
    "midnight": (0, 24),
}

HOUR = rf"(?:\d\d?|{'|'.join(_HOURS)})"
DAY = (
    r"(?:the )?day after tomorrow|today|tomorrow|yesterday|\d{4}-\d\d-\d\d"
    rf"|(?:{_MONTH})\.? (?:the )?{_DAY_OF_MONTH}(?:,? \d{{4}})?"
    rf"|{_DAY_OF_MONTH} (?:of )?(?:{_MONTH})(?:,? \d{{4}})?"
    rf"|(?:(?:next|this|last) )?(?:{'|'.join(day_name)})"
)
TIME = (
    rf"{HOUR}(?:[:.]\d\d)?(?: o'?clock)?"
    r"(?: ?[ap]\.?m\b| in the (?:morning|afternoon|evening)| at night)"
    rf"|\d\d?[:.]\d\d|{HOUR} o'?clock|(?<!good )(?:{'|'.join(_PARTS_OF_DAY)})"
)


def read_day(text: str, today: date) -> str | None:
    """None for a day that has passed, or does not exist."""
    text = text.strip().lower()
    if not re.fullmatch(DAY, text, re.IGNORECASE) or text.startswith(("yesterday", "last")):
        return None
    if text.endswith("after tomorrow"):
        return "the day after tomorrow"
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    if not numbers:
        start, _, name = text.rpartition(" ")
        return f"{start} {name.title() if name.title() in day_name else name}".strip()
    if len(numbers) == 3:
        year, month, day = numbers
    else:
        month = next(number for name, number in _MONTHS.items() if name in text)
        day = numbers[0]
        year = numbers[1] if numbers[1:] else today.year + ((month, day) < (today.month, today.day))
    try:
        return f"{month_name[month]} {day}" if date(year, month, day) >= today else None
    except (ValueError, IndexError):
        return None


def read_time(text: str, latest: bool = False, after: int | None = None) -> int | None:
    """Minutes after midnight. A bare hour is taken to be in the daytime, or the first `after`."""
    text = text.strip().lower()
    if text in _PARTS_OF_DAY:
        return 60 * _PARTS_OF_DAY[text][latest] - (_PARTS_OF_DAY[text][latest] == 24)
    match = re.match(rf"({HOUR})(?:[:.](\d\d))?(?!\d)(.*)", text)
    if match is None:
        return None
    hour = _HOURS.index(match[1]) + 1 if match[1] in _HOURS else int(match[1])
    minute, rest = int(match[2] or 0), match[3].replace(".", "")
    if hour > 23 or minute > 59:
        return None
    if re.search("pm|afternoon|evening|night", rest):
        hour = hour % 12 + 12
    elif re.search("am|morning", rest):
        hour %= 12
    elif hour < 12 and match[1][0] != "0":
        hour += 12 * (hour < 6 if after is None else hour * 60 + minute <= after)
    return hour * 60 + minute


def write_time(minutes: int) -> str:
    hour, minute = divmod(minutes, 60)
    clock = f"{hour % 12 or 12}:{minute:02}" if minute else f"{hour % 12 or 12}"
    return f"{clock} {'AM' if hour < 12 else 'PM'}"
