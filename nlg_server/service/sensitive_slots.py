"""Tells a slot that is clearly harmless to say back, and one that looks secret.

Most slots are neither. Being harmless takes a list of known words, since no list of secrets is
ever complete.
"""

import re
from collections.abc import Iterable

from nlg_server.planning.english.lexicon import FUNCTION_WORDS
from nlg_server.realization.inflection import Form, singular, verb_lemma
from nlg_server.realization.vocabulary import word_set

_SECRETS = {
    "a password or code": r"pass ?(word|code|phrase)|passwd|pwd|m?pin|t?otp|[2m]fa|secret|token"
    r"|credential|(api|private|license|licence|recovery) key|one time|memorable|maiden"
    r"|(access|auth\w*|sms|security|verification|confirmation|login|reset|door|gate|backup|digit)"
    r" (code|question|answer|word)",
    "a card or account number": r"cv[vc]2?|iban|pan|(card|account|acct|cc|routing) (number|no|num)"
    r"|sort code|card expiry|expir(y|ation) date|last (4|four)",
    "proof of identity": r"ssn|social security|passport|(national|tax) (id|insurance)|aadhaa?r"
    r"|dob|birth ?(date|day|place)?|born|(licen[cs]e|policy|insurance|member) (number|id)",
    "about someone's money": r"salary|income|balance|debt|credit score|net worth",
    "about someone's health": r"symptom|diagnos\w+|medic(ation|ine|al)|prescription|disease|illness"
    r"|allerg\w+|pregnan\w+|hiv|std|blood|pain|dos(e|age)|pill|therapy|disabilit\w+|mental|health",
}
_SECRET_PATTERNS = {what: re.compile(rf"\b(?:{words})s?\b") for what, words in _SECRETS.items()}
_PERSONAL = re.compile(
    r"\b(?:address|home|street|zip|post ?code|phone|e ?mail|age|gender|religion|patient|doctor"
    r"|clinic|hospital|verif\w+|security|auth\w*|identi\w+|login|recover\w*)s?\b"
)
_VERBS = word_set(
    """add arrive attend be begin book bring buy check choose collect come depart dine do drive drop
    eat end fly get go have head join leave like look make meet need order pick plan prefer rent
    reschedule reserve return ride schedule see select set start stay take travel visit want watch
    deliver expect land"""
)
_FORMS = (Form.GERUND, Form.PARTICIPLE)
CHOICES = word_set(
    """airline base bread cabin cheese class color colour crust cuisine dressing film flavor flavour
    food genre language milk movie priority sauce seat seating size topping urgency coffee tea pizza
    room car vehicle ticket table bike drink shipping delivery"""
)
_THINGS = CHOICES | word_set(
    """adult afternoon airport appointment area arrival bag baggage bed bedroom booking bottle box
    branch burger bus cab cake call cart case checkin checkout child cinema city concert copy count
    country cup date day departure desired dest destination diner dinner dropoff duration evening
    event flight guest holiday hotel hour incident issue item journey kid kind location luggage
    lunch meal meeting month morning nb neighborhood neighbourhood night no num number origin
    outbound inbound party passenger pax payment person pickup piece portion preference preferred
    qty quantity region rental reservation restaurant selected session show showing slice sort
    source station store style suitcase taxi time tour town train traveler traveller trip type unit
    vacation visitor week group final many total user slot
    datetime amount animal pet dog cat book"""
)


def words_of(text: str) -> list[str]:
    """The words of a sentence, or of a name such as `cardNumber` or `card_number`."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


def secret_in(texts: Iterable[str]) -> str | None:
    """What kind of secret these names and sentences speak of, if any."""
    joined = " , ".join(" ".join(words_of(text)) for text in texts)
    return next(
        (what for what, pattern in _SECRET_PATTERNS.items() if pattern.search(joined)), None
    )


def is_personal(texts: Iterable[str]) -> bool:
    return any(_PERSONAL.search(" ".join(words_of(text))) for text in texts)


def is_everyday(word: str) -> bool:
    """Whether it belongs to the talk of bookings and orders. No verb in the past does."""
    if word in ("was", "were", "did", "had"):
        return False
    is_verb = word in _VERBS or _VERBS.intersection(verb_lemma(word, form) for form in _FORMS)
    return word in FUNCTION_WORDS or singular(word) in _THINGS or bool(is_verb)
