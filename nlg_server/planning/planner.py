"""From a state and a population of trees to ranked prompts."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

from nlg_server.config.schema import Intention
from nlg_server.planning import priors
from nlg_server.planning.candidates import Candidate, Draft, Wording
from nlg_server.planning.content import Content, slots_of
from nlg_server.planning.frames import frame
from nlg_server.planning.interpreter import Interpreter
from nlg_server.planning.phrasebook import Phrasebook
from nlg_server.planning.state import Repeat, State
from nlg_server.planning.tasks import Task
from nlg_server.planning.trees import Tree, tree_id
from nlg_server.realization.agreement import agree
from nlg_server.realization.ngram import NgramModel
from nlg_server.realization.prepositions import fit_prepositions
from nlg_server.realization.search import Pattern, Realizer
from nlg_server.realization.shapes import Lead, Shape
from nlg_server.realization.symbols import Concept, Symbols
from nlg_server.realization.template import Template

WORDINGS_PER_PATTERN = 5
# The most promising patterns are realised, up to this many symbols. It bounds the wait for a
# state that is new to the server, however large the form.
SYMBOL_BUDGET = 320
_LEADING_DRAFTS = 4
_LEAF_BUDGET = 100
_REMEMBERED_PATTERNS = 1024

_remembered_tree_id = lru_cache(4096)(tree_id)


class Planner:
    def __init__(self, task: Task, phrasebook: Phrasebook, model: NgramModel | None) -> None:
        self.task = task
        self.phrasebook = phrasebook
        self._concepts = phrasebook.concepts(task)
        self._coverings = phrasebook.coverings.for_task(task.kinds.values())
        self._own_concepts = phrasebook.own_concepts
        classes = {slot: kind.value for slot, kind in task.kinds.items()}
        self.realizer = Realizer(phrasebook.grammar, model, classes)
        self._own_fluency = cache(self._measure_own_fluency)

    def content(self, state: State) -> Content:
        return Content(self.task, self.phrasebook.grammar, state)

    def candidates(
        self,
        state: State,
        trees: Sequence[Tree],
        wordings: int = WORDINGS_PER_PATTERN,
        budget: float = SYMBOL_BUDGET,
        promise: Callable[[Draft], float] = lambda draft: priors.prior(draft.features),
    ) -> list[Candidate]:
        """Distinct prompts that keep the promises, best first. Empty if there can be none.

        The budget goes to the drafts with the most `promise`.
        """
        content = self.content(state)
        drafts = sorted(self.drafts(content, trees), key=promise, reverse=True)
        best: dict[str, Candidate] = {}
        for draft in _in_order_of_need(drafts):
            if best and budget < len(draft.pattern):
                continue
            budget -= len(draft.pattern)
            for candidate in self.realize(draft, content, wordings):
                text = candidate.wording.template.text
                if text not in best or best[text].prior < candidate.prior:
                    best[text] = candidate
        return sorted(best.values(), key=lambda candidate: -candidate.prior)

    def interpreter(self, content: Content) -> Interpreter:
        return Interpreter(content, self._coverings)

    def drafts(
        self, content: Content, trees: Sequence[Tree], interpreter: Interpreter | None = None
    ) -> Iterator[Draft]:
        """The distinct phrasal patterns of the trees, and the designer's own that apply."""
        state = content.state
        interpreter = interpreter or self.interpreter(content)
        seen: set[object] = set()
        leaves = 0
        for tree in trees:
            plan = interpreter.interpret(tree)
            if plan is None or (key := (id(plan.corrections), id(plan.body))) in seen:
                continue
            seen.add(key)
            features = priors.plan_features(plan, state) | self._allowance(content, plan.says)
            reveals = any(content.known[slot].case is not None for slot in plan.says)
            for framed in frame(plan, state, self._concepts):
                if framed.symbols not in seen:
                    seen.add(framed.symbols)
                    yield Draft(
                        framed.symbols,
                        plan.asks,
                        plan.says,
                        features | priors.frame_features(framed, plan, state),
                        framed.opener,
                        tree,
                        _remembered_tree_id(tree),
                        plan,
                        reveals,
                    )
            leaves += len(plan.says)
            if leaves > _LEAF_BUDGET:
                break
        yield from self._own_drafts(content)

    def realize(self, draft: Draft, content: Content, wordings: int) -> list[Candidate]:
        lexicalized = content.lexicalize(draft.pattern)
        if lexicalized is None:
            return []
        symbols, attributes = lexicalized
        shapes = tuple((slot, content.shapes[slot]) for slot in sorted(slots_of(attributes)))
        # The interpreter made its own sentences agree, but it never saw the words of these.
        unseen_words = draft.tree is None or any(
            type(symbol) is Concept and symbol.name in self._own_concepts for symbol in symbols
        )
        score = priors.prior(draft.features)
        # A wider search is rare, and its results would crowd the cache.
        find = _wordings if wordings <= WORDINGS_PER_PATTERN else _wordings.__wrapped__
        return [
            Candidate(draft, wording, score + wording.prior)
            for wording in find(self, symbols, attributes, shapes, unseen_words, wordings)
        ]

    def _allowance(self, content: Content, says: frozenset[str]) -> priors.Features:
        """Gives back what the n-gram charges for the designer's own statements of new values.

        It should judge how a value is confirmed. Words that it finds odd are no reason not to.
        """
        return {"own_words": -sum(self._own_fluency(slot) for slot in says & content.state.new)}

    def _measure_own_fluency(self, slot: str) -> float:
        lines = self.task.slots[slot].all_statements()
        return max(self.realizer.fluency(line.symbols) for line in lines)

    def _own_drafts(self, content: Content) -> Iterator[Draft]:
        state = content.state
        needs_help = state.repeat is Repeat.STUCK and any(
            self.task.slots[slot].help for slot in content.asked
        )
        for config, line in () if needs_help else self.task.patterns:
            fits = config.intention is state.goal.intention and (
                config.intention is not Intention.REQUEST or set(config.asks) == set(content.asked)
            )
            lexicalized = content.lexicalize(line.symbols) if fits else None
            if lexicalized and content.required <= (says := slots_of(lexicalized[1])):
                features = priors.content_features(state, len(content.asked), says)
                features |= self._allowance(content, says)
                features |= {"designer_pattern": 1, "designer_weight": line.score}
                yield Draft(line.symbols, content.asked, says, features)


def _in_order_of_need(drafts: Sequence[Draft]) -> list[Draft]:
    """The best few, then one for each content, so that feedback can choose what is said too."""
    leaders: dict[object, Draft] = {}
    for draft in drafts:
        leaders.setdefault((draft.asks, draft.says), draft)
    first = {id(draft) for draft in (*drafts[:_LEADING_DRAFTS], *leaders.values())}
    return sorted(drafts, key=lambda draft: id(draft) not in first)


@lru_cache(_REMEMBERED_PATTERNS)
def _wordings(
    planner: Planner,
    pattern: Symbols,
    attributes: frozenset[str],
    shapes: tuple[tuple[str, Shape], ...],
    unseen_words: bool,
    count: int,
) -> tuple[Wording, ...]:
    english, shape_of = planner.task.english, dict(shapes)
    drops_prepositions = english and any(shape.lead is not Lead.PLAIN for _, shape in shapes)
    wordings = []
    for realization in planner.realizer.best([Pattern(pattern)], attributes, count):
        symbols = realization.symbols
        if english and unseen_words:
            symbols = agree(symbols, shape_of)
        if drops_prepositions:
            symbols = fit_prepositions(symbols, shape_of)
        features = priors.wording_features(realization)
        wordings.append(Wording(Template(symbols, english), features, priors.prior(features)))
    return tuple(wordings)


def forget_wordings() -> None:
    """They keep their planners alive, each with its n-gram."""
    _wordings.cache_clear()
