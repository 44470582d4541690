"""Turns a sentence plan tree into sentences, for one state."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nlg_server.planning.content import Content, Option
from nlg_server.planning.english.covering import Coverings
from nlg_server.planning.english.reference import would_mislead
from nlg_server.planning.operators import Joiner, Sentences
from nlg_server.planning.state import Repeat
from nlg_server.planning.trees import Leaf, Operator, Recall, Tree, leaves

# Nobody takes in more than this before a question.
MOST_NEW_VALUES = 6
MOST_OLD_VALUES = 5


class Step(NamedTuple):
    """A node of the tree that said something, with its result."""

    sentences: Sentences
    slot: str | None = None
    operator: Operator | None = None
    """The one that took effect."""
    wanted: Operator | None = None
    """The one in the tree."""
    children: tuple["Step", ...] = ()


class Plan(NamedTuple):
    corrections: Step | None
    """Corrected values, which are said first and on their own."""
    body: Step
    asks: tuple[str, ...]
    says: frozenset[str]
    score: float
    """From the weights that the designer gave the sentences in it."""


class Interpreter:
    def __init__(self, content: Content, coverings: Coverings) -> None:
        self._content = content
        twins = {known.slot: known.twin for known in content.state.known if known.twin}
        self._joiner = Joiner(coverings, twins, content.task.nouns)
        # Trees differ mostly in leaves that drop out, so most of their joins are the same ones.
        self._steps: dict[object, Step] = {}

    def interpret(self, tree: Tree) -> Plan | None:
        """None if the designer's sentences cannot meet the goal in this state, with any tree."""
        content = self._content
        genes: dict[str, Leaf] = {}
        for leaf in leaves(tree):
            genes.setdefault(leaf.slot, leaf)
        asks = self._asks(genes)
        chosen = self._choose(genes, asks)
        if chosen is None:
            return None
        pending = {slot: self._leaf(slot, option) for slot, option in chosen.items()}
        corrections = None
        for slot in content.known if asks else ():
            if slot in content.state.corrected and slot in pending:
                corrections = self._join(Operator.COVER_VERBS, corrections, pending.pop(slot))
        # A bare answer goes to the first slot, so an early question must not get ahead of it.
        early = [pending.pop(slot) for slot in asks[len(content.asked) :]]
        body = self._walk(tree, pending)
        for step in (*pending.values(), *early):
            body = self._join(Operator.COVER_VERBS, body, step)
        if body is None:
            return None
        says = frozenset(slot for option in chosen.values() for slot in option.sentence.slots)
        return Plan(corrections, body, asks, says, sum(each.score for each in chosen.values()))

    def _asks(self, genes: Mapping[str, Leaf]) -> tuple[str, ...]:
        further = self._content.state.may_ask
        gene = genes.get(further) if further else None
        options = self._content.questions(gene.slot) if gene and gene.asks_early else ()
        if gene and options and all(each.sentence.is_plain for each in options):
            return (*self._content.asked, gene.slot)
        return self._content.asked

    def _choose(self, genes: Mapping[str, Leaf], asks: Sequence[str]) -> dict[str, Option] | None:
        """A sentence for each slot that is asked or said. One sentence may say several slots."""
        content = self._content
        required = content.required
        chosen: dict[str, Option] = {}
        said: frozenset[str] = frozenset()
        for slot in asks:
            option = _pick(content.questions(slot), genes.get(slot), said)
            if option is None:
                return None
            chosen[slot] = option
            said |= option.sentence.slots
        wanted = self._wanted(genes)
        picks = {slot: _pick(content.statements(slot), genes.get(slot), said) for slot in wanted}
        options = {slot: option for slot, option in picks.items() if option}
        for slot in sorted(options, key=lambda s: (s not in required, -len(options[s][0].slots))):
            option = _pick(content.statements(slot), genes.get(slot), said) or options[slot]
            repeats = option.sentence.slots & said
            if slot not in said and (slot in required or not repeats):
                chosen[slot] = option
                said |= option.sentence.slots
        if not required <= said:
            return None
        chosen |= self._anchor(chosen, asks, said)
        return {slot: chosen[slot] for slot in content.task.slots if slot in chosen}

    def _anchor(
        self, chosen: Mapping[str, Option], asks: Sequence[str], said: frozenset[str]
    ) -> dict[str, Option]:
        """The topic's statement, if the question's "it" would else mean a corrected thing."""
        content = self._content
        corrections = [chosen[slot].sentence for slot in content.state.corrected if slot in chosen]
        if asks and any(would_mislead(each, chosen[asks[0]].sentence) for each in corrections):
            for slot in content.known:
                for option in content.statements(slot):
                    if option.sentence.names_topic:
                        return {} if option.sentence.slots & said else {slot: option}
        return {}

    def _wanted(self, genes: Mapping[str, Leaf]) -> list[str]:
        """The known slots that the goal demands or the tree recalls."""
        content, new = self._content, self._content.state.new
        recall = {slot: genes[slot].recall for slot in content.known if slot in genes}
        fresh = [slot for slot in recall if slot in new and recall[slot] is not Recall.NEVER]
        old = [slot for slot in recall if slot not in new and recall[slot] is Recall.ALWAYS]
        if content.state.repeat in (Repeat.FAILED, Repeat.STUCK):
            old = []
        wanted = content.required.union(fresh[-MOST_NEW_VALUES:], old[-MOST_OLD_VALUES:])
        return [slot for slot in content.known if slot in wanted]

    def _walk(self, tree: Tree, pending: dict[str, Step]) -> Step | None:
        if isinstance(tree, Leaf):
            return pending.pop(tree.slot, None)
        left = self._walk(tree.left, pending)
        right = self._walk(tree.right, pending) if pending else None
        return self._join(tree.operator, left, right)

    def _leaf(self, slot: str, option: Option) -> Step:
        return self._steps.setdefault(id(option), Step((option.sentence,), slot))

    def _join(self, operator: Operator, left: Step | None, right: Step | None) -> Step | None:
        if left is None or right is None:
            return left or right
        key = (operator, id(left), id(right))
        if key not in self._steps:
            effect, sentences = self._joiner.join(operator, left.sentences, right.sentences)
            self._steps[key] = Step(sentences, None, effect, operator, (left, right))
        return self._steps[key]


def _pick(options: Sequence[Option], gene: Leaf | None, said: frozenset[str]) -> Option | None:
    """The leaf's alternative, among those that repeat no value if there are any."""
    fresh = [option for option in options if not option.sentence.slots & said] or options
    return fresh[(gene.variant if gene else 0) % len(fresh)] if fresh else None
