"""Turns a question into the statement that its answer makes true.

"Which city are you flying to?" -> "You are flying to {city}."
"""

import re
from typing import NamedTuple

from nlg_server.config.schema import Kind
from nlg_server.planning.english import lexicon
from nlg_server.planning.english.analysis import analyse_question, analyse_statement
from nlg_server.planning.english.clauses import (
    Clause,
    Complement,
    Predicate,
    VerbGroup,
    Whole,
    key_of,
)
from nlg_server.planning.english.linearization import FULL_STOP, capitalised, statement
from nlg_server.planning.english.words import can_be, uncontracted
from nlg_server.realization.inflection import Form, singular, verb_lemma
from nlg_server.realization.symbols import Attribute, Symbols, read_symbols, write_symbols
from nlg_server.realization.vocabulary import DURATIONS, word_set

_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n")
_ASIDE = re.compile(r"\s*\([^()]*\)|\*+|,? please(?=[.?]|$)")
_OPENER = re.compile(
    r"^(?:(?:and|so|now|then|please|ok|okay|great|thanks|sure|alright|perfect|got it|first|next"
    r"|finally|lastly)\b[, ]+)+",
    re.IGNORECASE,
)
_REQUEST = re.compile(
    r"(?:(?:can|could|would|will) you (?:please )?)?"
    r"(?:enter|provide|type|select|choose|specify|share|state|(?:tell|give) (?:me|us)"
    r"|(?:can|could|may) (?:i|we) (?:please )?(?:have|get|take|ask)(?: for)?)"
    r" (?P<thing>(?:your|the) [\w' -]{1,60}?)(?: below| here)?[.?:!]?",
    re.IGNORECASE,
)
_WHAT_IS = re.compile(r"what(?: is|['\u2019]s) (?P<thing>(?:your|the) [\w' -]+)\?", re.IGNORECASE)
_ACKNOWLEDGEMENT = re.compile(
    r"^(?:(?:ok|okay|great|good|thanks|thank you|sure|all ?right|perfect|got it|awesome|excellent"
    r"|cool|nice|sounds good|noted)[,.!]+\s+)+(?=\S)",
    re.IGNORECASE,
)
_YES_OR_NO = re.compile(r"(do|would|are|will|have) you ([\w' -]+)\?", re.IGNORECASE)
_BARE_CHOICE = re.compile(r"(?:[Ww]hat|[Ww]hich) ([a-z]+[^\Ws])\?")
_SORTS = word_set("kind type sort style")
_QUALITIES = word_set("class color colour flavor flavour size")
_PLACES_ONE_IS_IN = word_set("city town country region area neighborhood neighbourhood")
_PLACES = _PLACES_ONE_IS_IN | word_set("airport station destination location branch store")
_VERBS_OF_GOING = word_set("drive fly go head move ride travel")
_VERBS_OF_BOOKING = word_set("book make reserve reschedule schedule")
_VERBS_OF_WISHING = word_set("like need prefer want")
_VERBS_WITH_NO_OBJECT = lexicon.MOTION_VERBS - {"get"} | word_set(
    "attend be begin dine eat end finish land meet move start stay visit"
)
_VERBS_OF_CHOOSING = lexicon.WANTING_VERBS | word_set("add eat get have look rent see watch")
# Their values need no noun beside them: "You want Italian", but not "You want double".
_SELF_NAMING = word_set(
    "airline cheese color colour cuisine dressing film flavor flavour food language milk movie "
    "sauce topping"
)


class Answer(NamedTuple):
    text: str
    doubt: str | None = None
    """Why it may read badly."""


def core_question(text: str) -> str:
    """The sentence of a prompt that does the asking, without its openers and asides."""
    sentences = [each for each in _SENTENCE_BREAK.split(_ASIDE.sub("", text)) if each.strip()]
    questions = [each for each in sentences if each.endswith("?")] or sentences or [""]
    return _OPENER.sub("", questions[0].strip())


def less_acknowledgement(symbols: Symbols) -> Symbols:
    """ "Great! Where to?" -> "Where to?"."""
    opening = _ACKNOWLEDGEMENT.match(write_symbols(symbols))
    if opening is None:
        return symbols
    first, *rest = symbols[len(read_symbols(opening[0])) :]
    return capitalised((first._replace(space=" "), *rest))


def named_thing(prompt: str) -> str:
    """The "departure date" of "Please enter your departure date", or nothing."""
    question = core_question(prompt)
    match = _REQUEST.fullmatch(question) or _WHAT_IS.fullmatch(question)
    return re.sub(r"^\w+ | (?:of|for) .*", "", match["thing"]) if match else ""


def answer_to(prompt: str, slot: str, kind: Kind) -> Answer | None:
    """None if the prompt is not understood well enough to try."""
    question = core_question(prompt)
    if request := _REQUEST.fullmatch(question):
        question = f"What is {request['thing']}?"
    symbols = read_symbols(question)
    if not symbols or any(isinstance(symbol, Attribute) for symbol in symbols):
        return None
    clause = analyse_question(symbols, {slot: kind}, kind)
    if thing := _thing_asked_for(write_symbols(uncontracted(symbols)), clause):
        answer: Answer | None = Answer(f"{thing[0].upper()}{thing[1:]} is {{{slot}}}.")
    elif isinstance(clause, Clause):
        answer = _with_gap_filled(clause, slot, kind)
    elif kind is Kind.TEXT and (bare := _BARE_CHOICE.fullmatch(question)):
        answer = Answer(f"The {bare[1]} is {{{slot}}}.")
    else:
        answer = _count_as_subject(write_symbols(uncontracted(symbols)), slot)
    if answer and not answer.doubt:
        if prompt.count("?") > 1:
            return answer._replace(doubt="the prompt asks more than one thing")
        if not isinstance(analyse_statement(read_symbols(answer.text), {slot: kind}), Clause):
            return answer._replace(doubt="its wording is a guess")
    return answer


def affirmation(prompt: str) -> str | None:
    """ "Do you want insurance?" -> "You want insurance."."""
    match = _YES_OR_NO.fullmatch(core_question(prompt))
    if match is None or "or" in match[2].split():
        return None
    auxiliary, rest = match[1].lower(), re.sub(r"\bany ", "", match[2])
    return f"You {rest}." if auxiliary == "do" else f"You {auxiliary} {rest}."


def _thing_asked_for(question: str, clause: Clause | Whole) -> str | None:
    """The whole of "the size of your party", which the analyser would split."""
    match = re.fullmatch(r"[Ww]hat is ((?:the|your) .+)\?", question)
    if match is None or not isinstance(clause, Clause) or clause.predicates[0].verbs.lemma != "be":
        return None
    return None if match[1].split()[-1] in lexicon.PREPOSITIONS else match[1]


def _count_as_subject(question: str, slot: str) -> Answer | None:
    """ "How many guests are coming?" and "For how many people?"."""
    match = re.fullmatch(r"(for )?how many (\w+)( [\w ]+)?\?", question, re.IGNORECASE)
    if match is None or not lexicon.is_plural_noun(match[2]):
        return None
    counted, rest = f"{{{slot}}} {match[2]}", (match[3] or "").split()
    if not rest:
        return Answer(f"{'It is for' if match[1] else 'That is'} {counted}.")
    if match[1] or rest[0] not in ("are", "will") or not rest[1:]:
        return None
    verb = rest[2 if rest[1] == "be" and rest[2:] else 1]
    is_clear = verb == "in" or verb_lemma(verb, Form.GERUND) or verb_lemma(verb, Form.BASE)
    if not is_clear or rest[-1] in lexicon.PREPOSITIONS:
        return None
    if verb == "in":
        return Answer(f"There {' '.join(rest[: rest.index('in')])} {counted} {_from('in', rest)}.")
    return Answer(f"{counted} {' '.join(rest)}.")


def _from(word: str, words: list[str]) -> str:
    return " ".join(words[words.index(word) :])


class _Filling(NamedTuple):
    preposition: str
    words: str
    sure: bool = True


def _with_gap_filled(clause: Clause, slot: str, kind: Kind) -> Answer:
    predicate = clause.predicates[0]
    complements = list(predicate.conjuncts[0])
    place = next(at for at, each in enumerate(complements) if each.wh)
    gap = complements.pop(place)
    wh = key_of(gap.wh).split()[bool(gap.preposition and not gap.stranded) :]
    if label := _choice_label(wh, gap, predicate.verbs, kind):
        return Answer(f"The {label} is {{{slot}}}.")
    filling = _filling(wh, gap, predicate, slot, kind)
    filled = Complement(
        filling.preposition,
        read_symbols(filling.words),
        kind,
        gap.source,
        is_object=not filling.preposition,
    )
    complements.insert(place if filling.preposition else 0, filled)
    answered = predicate._replace(conjuncts=(tuple(complements),))
    symbols = statement(clause._replace(predicates=(answered,), question=False))
    text = write_symbols((*capitalised(symbols), FULL_STOP))
    sure = filling.sure and predicate.open and _reads_as_a_statement(clause, complements)
    return Answer(text, None if sure else "its wording is a guess")


def _reads_as_a_statement(clause: Clause, complements: list[Complement]) -> bool:
    """Not so "We should come at 9", "You can come at 9" or "You want to leave today at 9"."""
    verbs = clause.predicates[0].verbs
    words = {word for each in complements for word in key_of(each.symbols).split()}
    is_hypothetical = verbs.finite == "would" and not {"like", "prefer"} & {*verbs.lead, verbs.word}
    return not (
        clause.subject.key in ("i", "we")
        or verbs.finite in lexicon.MODALS - {"will", "would"}
        or is_hypothetical
        or (clause.subject.key == "you" and verbs.lemma == "be" and complements[0].is_object)
        or any(key_of(each.symbols[-1:]) == "of" for each in complements)
        or " of " in f" {clause.subject.key} "
        or words & {"any", "to", "today", "tonight", "tomorrow", "there", "here"}
        or any(not each.symbols for each in complements)
    )


def _choice_label(wh: list[str], gap: Complement, verbs: VerbGroup, kind: Kind) -> str | None:
    """ "room type", where "You want double" would not do."""
    if kind is not Kind.TEXT or wh[0] not in ("what", "which") or len(wh) < 2:
        return None
    if verbs.lemma not in _VERBS_OF_CHOOSING or singular(wh[-1]) in _SELF_NAMING:
        return None
    nouns = [word for word in wh[1:] if word not in ("of", "a", "an")]
    if not nouns or lexicon.FUNCTION_WORDS.intersection(nouns) or lexicon.is_plural_noun(nouns[-1]):
        return None
    if not nouns[1:]:
        return None if nouns[0] == "one" else nouns[0]
    if nouns[0] in _SORTS:
        return " ".join([*nouns[1:], "type"])
    if nouns[0] == "size" and gap.is_object:
        return None
    if nouns[0] in _QUALITIES or wh[2] == "of":
        return " ".join([*nouns[1:], nouns[0]])
    return None if "of" in wh else " ".join(nouns)


def _filling(
    wh: list[str], gap: Complement, predicate: Predicate, slot: str, kind: Kind
) -> _Filling:
    value, verbs = f"{{{slot}}}", predicate.verbs
    if wh[:2] == ["how", "many"]:
        return _count(wh[2:], gap, verbs, value)
    if kind in (Kind.DATE, Kind.TIME):
        return _time(wh, gap, predicate, value, kind)
    if kind is Kind.PLACE:
        return _place(wh, gap, verbs, slot)
    if wh[1:2] == ["size"] and wh[2:] and gap.is_object:
        thing = [word for word in wh[2:] if word not in ("of", "a")]
        article = "" if thing and lexicon.is_plural_noun(thing[-1]) else "a"
        return _Filling("", " ".join([article, value, *thing]))
    names_itself = singular(wh[-1]) in _SELF_NAMING and verbs.lemma in _VERBS_OF_CHOOSING
    is_class = wh[-1] == "class" and gap.preposition == "in"
    fits = bool(gap.is_object or gap.preposition)
    return _Filling(
        gap.preposition, value, fits and (names_itself or is_class or kind is Kind.MONEY)
    )


def _count(nouns: list[str], gap: Complement, verbs: VerbGroup, value: str) -> _Filling:
    is_noun = bool(nouns) and lexicon.is_plural_noun(nouns[-1]) and can_be(nouns[-1], "NOUN")
    sure = is_noun and not lexicon.FUNCTION_WORDS.intersection(nouns)
    words = " ".join([value, *nouns])
    is_duration = bool(nouns) and singular(nouns[-1]) in DURATIONS
    if gap.preposition:
        return _Filling(gap.preposition, words, sure)
    if gap.is_object and (not is_duration or verbs.lemma in _VERBS_OF_WISHING | {"book", "stay"}):
        return _Filling("", words, sure)
    return _Filling("for", words, sure and is_duration)


def _time(wh: list[str], gap: Complement, predicate: Predicate, value: str, kind: Kind) -> _Filling:
    verbs = predicate.verbs
    objects = [key_of(each.symbols) for each in predicate.conjuncts[0] if each.is_object]
    thing = " ".join(objects).strip()
    sure = wh == ["when"] or (len(wh) == 2 and wh[1] in ("time", "day", "date"))
    if gap.preposition:
        return _Filling(gap.preposition, value, sure)
    if verbs.lemma in _VERBS_OF_BOOKING:
        # "Which date do you want to reschedule?" asks for the old one.
        has_thing = thing not in ("", "it")
        return _Filling("for", value, sure and (has_thing or verbs.lemma in ("book", "reserve")))
    if not thing and verbs.lemma in _VERBS_OF_WISHING:
        return _Filling("", value, sure and wh != ["when"])
    is_complete = thing or verbs.particle or verbs.form is Form.PARTICIPLE
    sure = sure and bool(is_complete or verbs.lemma in _VERBS_WITH_NO_OBJECT)
    return _Filling("on" if kind is Kind.DATE else "at", value, sure)


def _place(wh: list[str], gap: Complement, verbs: VerbGroup, slot: str) -> _Filling:
    value = f"{{{slot}}}"
    sure = wh == ["where"] or (len(wh) == 2 and wh[1] in _PLACES)
    if gap.preposition:
        return _Filling(gap.preposition, value, sure)
    if verbs.lemma in _VERBS_OF_GOING and not verbs.particle:
        return _Filling("to", value, sure)
    takes_a_place = verbs.lemma in _VERBS_OF_WISHING | {"choose", "leave", "visit"}
    if gap.is_object and wh != ["where"] and takes_a_place:
        return _Filling("", value, sure)
    is_area = not _PLACES_ONE_IS_IN.isdisjoint([*wh, *re.split(r"[\W_]+", slot.lower())])
    is_setting = verbs.lemma in _VERBS_OF_BOOKING | {"dine", "eat", "live", "look", "rent", "stay"}
    return _Filling("in" if is_area else "at", value, sure and is_area and is_setting)
