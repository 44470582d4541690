"""What makes a prompt good before anyone has rated one. Scores are in log10 units."""

import string
from collections.abc import Mapping
from itertools import pairwise

from nlg_server.config.schema import Intention
from nlg_server.planning.english.clauses import Clause, Sentence
from nlg_server.planning.english.reference import misleading_pronouns
from nlg_server.planning.frames import Framed
from nlg_server.planning.interpreter import Plan
from nlg_server.planning.operators import Sentences
from nlg_server.planning.state import Repeat, State
from nlg_server.realization.search import Realization

Features = dict[str, float]

_PUNCTUATION = frozenset(string.punctuation)

WEIGHTS: Mapping[str, float] = {
    "confirms_new": 1.6,
    "share_of_new_confirmed": 1.6,
    "further_new_values": 0.5,
    "old_values_repeated": -1.1,
    "extra_questions": -1.5,
    "words": -0.02,
    "statements": -0.3,
    "questions": -0.3,
    "repeated_verbs": -0.9,
    "repeated_subjects": -0.35,
    "crowded_question": -0.5,
    "stranded_preposition": -0.8,
    "unlike_conjuncts": -0.8,
    "reordered": -0.3,
    "misleading_pronouns": -5.0,
    "participle": -0.3,
    "abrupt": -1.4,
    "fragment": -0.1,
    "designer_weight": 1.0,
    "designer_pattern": 0.3,
    "grammar": 0.5,
    "fluency": 0.25,
    "own_words": 0.25,
}

# A fragment is one list of phrases, however its statements were joined.
_AS_FRAGMENT: Features = {"statements": 1, "repeated_subjects": 0, "unlike_conjuncts": 0}


def prior(features: Mapping[str, float]) -> float:
    return sum(WEIGHTS[name] * value for name, value in features.items())


def content_features(state: State, asks: int, says: frozenset[str]) -> Features:
    if state.goal.intention is not Intention.REQUEST:
        return {}
    confirmed = len(says & state.new)
    return {
        "confirms_new": confirmed > 0,
        "share_of_new_confirmed": confirmed and confirmed / len(state.new),
        "further_new_values": max(confirmed - 1, 0),
        "old_values_repeated": len(says - state.new) * (1 if state.repeat is Repeat.NO else 2),
        "extra_questions": asks - len(state.goal.slots),
    }


def plan_features(plan: Plan, state: State) -> Features:
    sentences = (plan.corrections.sentences if plan.corrections else ()) + plan.body.sentences
    features = content_features(state, len(plan.asks), plan.says) | _structure_features(sentences)
    features["reordered"] = _reordered(plan.body.sentences, state)
    features["designer_weight"] = plan.score
    return features


def _structure_features(sentences: Sentences) -> Features:
    clauses = [each for one in sentences for each in one.clauses if isinstance(each, Clause)]
    stated = [clause for clause in clauses if not clause.question]
    asked = [clause for clause in clauses if clause.question]
    subjects = [clause.subject.key for clause in stated if not clause.subject.pronoun]
    repeats = _repeated_verbs(stated) + _repeated_verbs(asked)
    # Statement and question may share a verb more freely: a reader hears them as two moves.
    repeats += (_repeated_verbs(clauses) - repeats) / 3
    tails = [each.conjuncts[0] for clause in asked for each in clause.predicates]
    return {
        "statements": sum(not each.question for each in sentences),
        "questions": max(sum(each.question for each in sentences) - 1, 0),
        "repeated_verbs": repeats,
        "repeated_subjects": len(subjects) - len(set(subjects)),
        "crowded_question": sum(max(sum(bool(c.symbols) for c in tail) - 2, 0) for tail in tails),
        "stranded_preposition": sum(
            any(c.stranded for c in tail) and any(c.symbols and c.preposition for c in tail)
            for tail in tails
        ),
        "unlike_conjuncts": sum(map(_joins_unlike_things, sentences)),
        "misleading_pronouns": misleading_pronouns(sentences),
        "participle": sum(each.lead_in is not None for each in sentences),
    }


def _joins_unlike_things(sentence: Sentence) -> bool:
    """ "You picked a film and would like to sit at the back" is two thoughts."""
    clauses = [each for each in sentence.clauses if isinstance(each, Clause)]
    frames = {
        (clause.subject.key, each.verbs.frame) for clause in clauses for each in clause.predicates
    }
    return len(frames) > 1 and not sentence.question


def _reordered(sentences: Sentences, state: State) -> int:
    """How often the designer's next slot is said a whole sentence later, or earlier, than this."""
    place = {
        slot: at for at, each in enumerate(sentences) for slot in each.slots if not each.question
    }
    places = [place[known.slot] for known in state.known if known.slot in place]
    return sum(later - earlier not in (0, 1) for earlier, later in pairwise(places))


def _repeated_verbs(clauses: list[Clause]) -> float:
    verbs = [
        (clause.subject.key, each.verbs.sense) for clause in clauses for each in clause.predicates
    ]
    return len(verbs) - len(set(verbs))


def frame_features(framed: Framed, plan: Plan, state: State) -> Features:
    """A statement that is thrown at the user with no opener sounds abrupt."""
    opens_on_statement = bool(plan.corrections) or not plan.body.sentences[0].question
    is_informing = state.goal.intention is Intention.INFORM
    features: Features = {
        "abrupt": opens_on_statement and not framed.opener and not is_informing,
        "fragment": framed.fragment,
    }
    return features | _AS_FRAGMENT if framed.fragment else features


def wording_features(realization: Realization) -> Features:
    return {
        "words": sum([symbol.text not in _PUNCTUATION for symbol in realization.symbols]),
        "grammar": realization.score - realization.fluency,
        "fluency": realization.fluency,
    }
