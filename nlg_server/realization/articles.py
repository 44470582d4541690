"""The choice between "a" and "an", which goes by sound."""

import re

_FIRST_WORD = re.compile(r"[^\W\d_]+|\d[\d,]*")
_LETTERS_WITH_VOWEL_SOUND = "aefhilmnorsx"
_VOWEL_SOUND = re.compile(
    r"""hour|honest|hono(?!lulu)|heir|hors$|yves|yvonne|x(?:box|mas|ray)
      | (?!eu|ewe|once$|one(?:$|s$|way|time|plus|drive|off)|oui|oax
          |uni(?![mn]|d[^i])|unanim|u[fklrstv][aeiou]|ubi|ukr|ugan)
        [aeiouàáâäåæèéêíîòóôöøúü]""",
    re.VERBOSE,
)
# Capitals are read as a word when they can be: "NASA", "SIM" and "LARGE", but not "SUV" or "HDMI".
_PRONOUNCEABLE = re.compile(
    r"(?:[fhlmnrsx]|f[lr]|s[chklmnptw]|s[cpt]r|spl|rh)[aeiouy][a-z]{2,}|u[a-z]{4,}|[aeio][a-z]{2,}"
    r"|sim|lan|ram|rom|red|new|hot|low|max|fax|mid|non|six|men|fee|fun|fix|run|set|sea|spa"
)
_SPELLED_IN_LOWER_CASE = re.compile(r"[^aeiouy\W]{1,4}|suv|mri|mba|hdmi|hsa|fsa|hmo|us[ab]?|uk|uv")
_ABBREVIATED_WORDS = frozenset(("mr", "mrs", "ms", "st", "mt", "ft", "mc"))


def indefinite_article(text: str) -> str:
    """The article for any text: "an SUV", "an 8 AM slot", "an hour", "a university"."""
    found = _FIRST_WORD.search(text)
    if not found or text.startswith(("-", "+", "#", "@")):
        return "an" if text.startswith("@") else "a"
    word = found[0]
    if word[0].isdigit():
        vowel = _number_opens_with_vowel(word)
    elif _is_spelled_out(word):
        vowel = word[0].lower() in _LETTERS_WITH_VOWEL_SOUND
    else:
        vowel = bool(_VOWEL_SOUND.match(word.lower()))
    return "an" if vowel else "a"


def _number_opens_with_vowel(numeral: str) -> bool:
    """Eight, eleven and eighteen do, also as thousands and as the hundreds of a year."""
    digits = numeral.replace(",", "")
    is_year = len(numeral) == len(digits) == 4
    return digits[0] == "8" or (digits[:2] in ("11", "18") and (len(digits) % 3 == 2 or is_year))


def _is_spelled_out(word: str) -> bool:
    lower = word.lower()
    if word.isupper():
        return len(word) == 1 or not _PRONOUNCEABLE.fullmatch(lower)
    if lower in _ABBREVIATED_WORDS:
        return False
    return len(word) == 1 or word[1].isupper() or bool(_SPELLED_IN_LOWER_CASE.fullmatch(lower))
