"""Wraps a plan's sentences in the openers and closers of its goal, giving phrasal patterns."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from nlg_server.config.schema import Intention
from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import Clause, Sentence, Whole
from nlg_server.planning.english.fragments import fragment, names_a_thing
from nlg_server.planning.english.joins import is_wish
from nlg_server.planning.english.linearization import COMMA, FULL_STOP, capitalised, linearize
from nlg_server.planning.interpreter import Plan
from nlg_server.planning.operators import Sentences
from nlg_server.planning.state import Repeat, State
from nlg_server.realization.symbols import Concept, Symbols, folded


class Framed(NamedTuple):
    symbols: Symbols
    opener: str = ""
    """The concept that opens it, if any."""
    fragment: bool = False


def frame(plan: Plan, state: State, concepts: Container[str]) -> list[Framed]:
    """`concepts` are those that exist in the task's language: no English enters another."""
    sentences = plan.body.sentences
    if state.goal.intention is Intention.INFORM:
        framed = [Framed(linearize(sentences))]
    elif state.goal.intention is Intention.CONFIRM:
        if state.goal.closer not in concepts:
            return []
        framed = [
            each._replace(symbols=(*each.symbols, _concept(state.goal.closer)))
            for each in _confirmations(sentences)
        ]
    elif plan.corrections:
        framed = list(_corrections(plan.corrections.sentences, sentences, concepts))
    elif state.corrected_unsaid and "UPDATED" in concepts:
        framed = [_opened("UPDATED", linearize(sentences))]
    else:
        framed = list(_requests(sentences, state))
    return [each for each in framed if not each.opener or each.opener in concepts]


def _concept(name: str) -> Concept:
    return Concept(f"<{name}>")


def _opened(opener: str, *symbols: Symbols, fragment: bool = False) -> Framed:
    return Framed((_concept(opener), *(each for run in symbols for each in run)), opener, fragment)


def _brings_its_own_opener(sentence: Sentence) -> bool:
    """Such as "Great! What is your name?" or "Noted: {code}"."""
    first = sentence.clauses[0]
    if not isinstance(first, Whole) or first.conjoinable:
        return False
    opening = [folded(symbol.text) for symbol in first.symbols[:-1][:3]]
    return not lexicon.OPENERS.isdisjoint(opening[:1]) or "!" in opening or "<" in "".join(opening)


def _exclaims(sentence: Sentence) -> bool:
    first = sentence.clauses[0]
    return isinstance(first, Whole) and any(each.text in "!." for each in first.symbols[:-1][:3])


def _acknowledged_fragment(statements: Sentences) -> Symbols | None:
    return fragment(statements) if any(each.acknowledged for each in statements) else None


def _confirmations(statements: Sentences) -> Iterator[Framed]:
    plain = linearize(statements)
    yield Framed(plain)
    yield _opened("CONFIRM_INTRODUCTION", plain)
    if statements[0].is_plain:
        run_on = linearize(statements, opens=False)
        yield _opened("CONFIRM_BEFORE", run_on)
        if len(statements) == 1:
            yield _opened("CONFIRM_BEFORE_ONE_SENTENCE", run_on)
    short = _acknowledged_fragment(statements)
    if short and names_a_thing(short):
        yield _opened("CONFIRM_BEFORE_FRAGMENT", short, (FULL_STOP,), fragment=True)


def _corrections(
    corrections: Sentences, rest: Sentences, concepts: Container[str]
) -> Iterator[Framed]:
    sentences = corrections + rest
    plain = linearize(sentences)
    yield _opened("UPDATED", plain) if "UPDATED" in concepts else Framed(plain)
    if _tells_of_a_plan(corrections[0]):
        yield _opened("NOW", linearize(sentences, opens=False))


def _tells_of_a_plan(sentence: Sentence) -> bool:
    """Plans change ("Now you're leaving at 9"); a name or an age was merely misheard."""
    return all(
        isinstance(clause, Clause)
        and clause.subject.key == "you"
        and all(
            is_wish(each.verbs)
            or (each.verbs.states_a_plan and each.verbs.lemma in lexicon.MOTION_VERBS)
            for each in clause.predicates
        )
        for clause in sentence.clauses
    )


def _requests(sentences: Sentences, state: State) -> Iterator[Framed]:
    statements = tuple(each for each in sentences if not each.question)
    plain = linearize(sentences)
    yield Framed(plain)
    first = sentences[0]
    question = sentences[len(statements)]
    # A question's own "And" or "So" acknowledges nothing, so a statement still needs an opener.
    if _brings_its_own_opener(first) or (_brings_its_own_opener(question) and _exclaims(question)):
        return
    if statements and first.is_plain:
        yield _opened("ACKNOWLEDGE_BEFORE", linearize(sentences, opens=False))
        yield from _fragments(statements, sentences[len(statements) :])
    elif statements:
        yield _opened("ACKNOWLEDGE", plain)
    elif state.repeat is Repeat.FAILED:
        yield _opened("RETRY", plain)
    elif state.repeat is Repeat.RESUMED and first.is_plain:
        yield _opened("RESUME", linearize(sentences, opens=False))
    elif state.new:
        yield _opened("ACKNOWLEDGE", plain)


def _fragments(statements: Sentences, questions: Sentences) -> Iterator[Framed]:
    short = _acknowledged_fragment(statements)
    if short is None:
        return
    asking = linearize(questions)
    yield _opened("FRAGMENT_BEFORE", short, (FULL_STOP,), asking, fragment=True)
    # A value is never re-cased, so it cannot open the sentence; nor can "on" before "tomorrow".
    opening = short[0].text
    if opening in {"a", "an", "from", "to"} or opening.endswith("ing"):
        symbols = (*capitalised(short), COMMA, _concept("FRAGMENT_AFTER"), *asking)
        yield Framed(symbols, "FRAGMENT_AFTER", fragment=True)
