"""The user's "my son" is the bot's "your son"."""

import re

_ALONE = dict.fromkeys(("i", "me", "myself", "we", "us"), "you") | {"just me": "just you"}
_REFLEXIVES = {"myself": "yourself", "by myself": "by yourself"}
_WITH_ANOTHER = re.compile(r"(?:[Mm]e|[Mm]yself) and (.+)|(.+) and (?:I|me|myself)")
_OWN = re.compile(r"\b(?:my|our)(?= \w)|^(?:My|Our)(?= [a-z0-9]| [A-Z]+$)")
_OWNED = re.compile(r"(?:^|(?<= of ))(?:mine|ours)$")
_NEARBY = re.compile(r"\b(above|behind|below|beside|near|next to|opposite|under) (?:me|us)$")
# A remark of the user's cannot be turned round by halves, and a title not at all.
_REMARK_OR_TITLE = re.compile(
    r"\bI\b(?!$)|\b(?:[Ww]e|[Yy]our?)\b|!"
    r"| My\b| Our\b|^[A-Z]\w.* of m(?:y|ine)\b|^[A-Z]\w* [A-Z]\w* to my\b"
)


def in_second_person(text: str, follows_you: bool) -> str:
    """`follows_you` tells that the sentence's subject is the user."""
    if follows_you and text in _REFLEXIVES:
        return _REFLEXIVES[text]
    if alone := _ALONE.get(text[:1].lower() + text[1:]):
        return alone
    if _REMARK_OR_TITLE.search(text):
        return text
    if pair := _WITH_ANOTHER.fullmatch(text):
        return "you and " + _OWN.sub("your", pair[1] or pair[2])
    text = _NEARBY.sub(r"\1 you", text)
    return _OWNED.sub("yours", _OWN.sub("your", text))
