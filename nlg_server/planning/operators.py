"""Applies a joint operator to two runs of sentences, giving way to weaker ones as needed."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from nlg_server.planning.english import joins
from nlg_server.planning.english.clauses import Sentence
from nlg_server.planning.english.covering import Coverings
from nlg_server.planning.english.reference import with_pronouns_by_their_topic, would_mislead
from nlg_server.planning.trees import Operator

Sentences = tuple[Sentence, ...]

_SHARING = (Operator.SHARE_VERB, Operator.SHARE_SUBJECT, Operator.CONJOIN)
_MERGING = (Operator.COVER_VERBS, Operator.SHARE_NOUN, Operator.MERGE_SUBJECTS)
_ALL = (Operator.SHARE_VERB, *_MERGING, *_SHARING[1:])
# What each operator tries, in order. When all decline, the result is a full stop.
_ATTEMPTS: Mapping[Operator, tuple[Operator, ...]] = {
    Operator.STOP: (),
    Operator.CONJOIN: (Operator.CONJOIN,),
    Operator.SHARE_SUBJECT: _SHARING[1:],
    Operator.SHARE_VERB: _SHARING,
    Operator.SHARE_NOUN: (Operator.SHARE_NOUN, *_SHARING),
    Operator.MERGE_SUBJECTS: (Operator.MERGE_SUBJECTS, Operator.CONJOIN),
    Operator.COVER_VERBS: _ALL,
    Operator.ACKNOWLEDGE: _ALL[:-1],
}
# A partner is sought this many sentences to either side of the seam, which keeps joins linear.
_REACH = 3


class Joiner:
    def __init__(
        self, coverings: Coverings, twins: Mapping[str, str], nouns: Mapping[str, str]
    ) -> None:
        self._rules: Mapping[Operator, Callable[[Sentence, Sentence], joins.Joined]] = {
            Operator.CONJOIN: joins.conjoin,
            Operator.SHARE_SUBJECT: joins.share_subject,
            Operator.SHARE_VERB: joins.share_verb,
            Operator.SHARE_NOUN: partial(joins.share_noun, nouns=nouns),
            Operator.MERGE_SUBJECTS: partial(
                joins.merge_subjects, coverings=coverings, twins=twins
            ),
            Operator.COVER_VERBS: partial(joins.cover_verbs, coverings=coverings),
        }

    def join(
        self, operator: Operator, left: Sentences, right: Sentences
    ) -> tuple[Operator, Sentences]:
        """The operator that took effect, and the result. Questions always come last."""
        sentences = left + right
        if operator is Operator.ACKNOWLEDGE:
            sentences = tuple(each._replace(acknowledged=not each.question) for each in sentences)
        for attempt in _ATTEMPTS[operator]:
            # "and" shares nothing, so it is no reason to move a sentence from its place.
            reach = 1 if attempt is Operator.CONJOIN else _REACH
            for first, second in _pairs(sentences, len(left), reach):
                if would_mislead(sentences[first], sentences[second]):
                    continue
                if joined := self._rules[attempt](sentences[first], sentences[second]):
                    place = min(first, second)
                    rest = [each for at, each in enumerate(sentences) if at not in (first, second)]
                    return attempt, _in_order((*rest[:place], *joined, *rest[place:]))
        effect = operator if operator is Operator.ACKNOWLEDGE else Operator.STOP
        return effect, _in_order(sentences)


def _pairs(sentences: Sentences, seam: int, reach: int) -> Iterator[tuple[int, int]]:
    """Places on the two sides of the seam, nearest first, with a statement before a question."""
    for right in range(seam, min(seam + reach, len(sentences))):
        for left in range(seam - 1, max(seam - reach, 0) - 1, -1):
            turned = sentences[left].question and not sentences[right].question
            yield (right, left) if turned else (left, right)


def _in_order(sentences: Sentences) -> Sentences:
    return with_pronouns_by_their_topic(sorted(sentences, key=lambda sentence: sentence.question))
