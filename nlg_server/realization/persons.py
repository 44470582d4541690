"""The user's "my son" is the bot's "your son"."""

import re

# Only where a phrase begins: "Stand by me" is a title, as is "My Fair Lady".
_PHRASE_START = r"(?P<before>^|[,(] ?|\b(?:and|or|at|in|on|to|for|near|with|from|just|of) )"
_SPEAKERS_OWN = re.compile(
    rf"{_PHRASE_START}(?:(?P<owned>(?:my|our)(?= \w)|^(?:My|Our)(?= [a-z0-9]| [A-Z]+$))"
    r"|(?:me|myself|^Me|^Myself)(?=$|,| and | plus ))"
)
# A remark of the user's cannot be turned round by halves, and a title not at all.
_REMARK_OR_TITLE = re.compile(r"\b(?:I|[Ww]e|[Yy]our?)\b|!| My\b| Our\b|^[A-Z].* of (?:my|me)\b")


def in_second_person(text: str) -> str:
    if _REMARK_OR_TITLE.search(text):
        return text
    return _SPEAKERS_OWN.sub(lambda own: own["before"] + ("your" if own["owned"] else "you"), text)
