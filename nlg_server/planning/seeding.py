"""Starting populations: trees drafted with some sense, then selected against priors and n-gram."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, reduce
from random import Random
from statistics import fmean

from nlg_server.config.schema import Intention
from nlg_server.planning import priors
from nlg_server.planning.content import analyse
from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import Clause
from nlg_server.planning.english.joins import is_wish
from nlg_server.planning.goals import Goal
from nlg_server.planning.planner import Planner
from nlg_server.planning.state import Known, State
from nlg_server.planning.tasks import Task
from nlg_server.planning.trees import Join, Leaf, Operator, Recall, Tree

POPULATION_SIZE = 20
_DRAFTS_PER_PLACE = 1.5
_SEAMS = (Operator.COVER_VERBS, Operator.SHARE_SUBJECT, Operator.STOP, Operator.CONJOIN)


def seed_population(planner: Planner, group: int, size: int = POPULATION_SIZE) -> list[Tree]:
    """The same in every process, so that workers agree before any of them has stored a tree."""
    task = planner.task
    random = Random(f"{task.name}/{group}")
    families = _families(task)
    staples = staple_trees(task)[:size]
    drafts = [_draft(task, families, random) for _ in range(int(size * _DRAFTS_PER_PLACE))]
    drafts = [tree for tree in dict.fromkeys(drafts) if tree not in staples]
    fitness = dict(zip(drafts, fitness_of(planner, drafts, group, random), strict=True))
    return staples + sorted(drafts, key=lambda tree: -fitness[tree])[: size - len(staples)]


def staple_trees(task: Task) -> list[Tree]:
    return list(dict.fromkeys(_staples(task, _families(task))))


def fitness_of(planner: Planner, trees: Sequence[Tree], group: int, random: Random) -> list[float]:
    """Each tree's mean score over a few of the group's states, by its best prompt in each."""
    scores: list[list[float]] = [[] for _ in trees]
    for state in sample_states(planner.task, group, random):
        content = planner.content(state)
        interpreter = planner.interpreter(content)
        by_plan: dict[int, list[float]] = {}
        for tree, own in zip(trees, scores, strict=True):
            # In any one state most trees come to the same thing.
            if plan := interpreter.interpret(tree):
                if id(plan.body) not in by_plan:
                    drafts = [
                        each for each in planner.drafts(content, [tree], interpreter) if each.plan
                    ]
                    best = max(drafts, key=lambda each: priors.prior(each.features))
                    by_plan[id(plan.body)] = [
                        each.prior for each in planner.realize(best, content, 1)
                    ]
                own += by_plan[id(plan.body)]
    return [fmean(own) if own else float("-inf") for own in scores]


def sample_states(task: Task, group: int, random: Random) -> Iterator[State]:
    """A user who answers in order, and one who gave several things at once."""
    names = list(task.slots)
    for order, new in ((names, 1), (random.sample(names, len(names)), 3)):
        filled = order[:group]
        known = tuple(
            Known(name) for name in names if name in filled and task.slots[name].statements
        )
        asked = next((n for n in names if n not in filled and task.slots[n].questions), None)
        if asked:
            goal = Goal(task.name, Intention.REQUEST, (asked,))
            fresh = frozenset(filled[-new:]) & {each.slot for each in known}
            yield State(goal, group, known, fresh)
        elif known:
            yield State(Goal(task.name, Intention.INFORM, tuple(filled)), group, known)
            return


def random_leaf(task: Task, slot: str, random: Random) -> Leaf:
    variant = random.randrange(variant_count(task, slot))
    return Leaf(slot, variant, random.choice(list(Recall)), random.random() < 0.25)


def variant_count(task: Task, slot: str) -> int:
    entry = task.slots[slot]
    alternatives = (entry.statements, entry.questions, entry.help)
    return max(1, *map(len, (*alternatives, *entry.statements_by_value.values())))


@lru_cache(256)
def _families(task: Task) -> list[list[str]]:
    """The slots in the designer's order, with those whose statements share a verb side by side."""
    families: dict[tuple[str, str], dict[str, None]] = {}
    for name, slot in task.slots.items():
        line = next(slot.all_statements(), None)
        clause = analyse(task, line.symbols, None) if line else None
        key = ("", name)
        if isinstance(clause, Clause):
            verbs = clause.predicates[0].verbs
            is_journey = verbs.lemma in lexicon.VERBS_OF_SETTING_OUT
            key = (
                clause.subject.key,
                "go" if is_journey else "want" if is_wish(verbs) else verbs.lemma,
            )
        families.setdefault(key, {})[name] = None
    return [list(family) for family in families.values()]


def _build(
    families: Sequence[Sequence[str]],
    leaf: Callable[[str], Leaf],
    inside: Callable[[], Operator],
    between: Callable[[], Operator],
) -> Tree:
    def chain(nodes: Sequence[Tree], operator: Callable[[], Operator]) -> Tree:
        return reduce(lambda left, right: Join(operator(), left, right), nodes)

    return chain([chain([leaf(slot) for slot in each], inside) for each in families], between)


def _staples(task: Task, families: Sequence[Sequence[str]]) -> Iterator[Tree]:
    """Trees that every population starts with: the dependable ones, then other tastes to learn."""

    def uniform(operator: Operator, gene: Leaf) -> Tree:
        return _build(families, lambda s: gene._replace(slot=s), lambda: operator, lambda: operator)

    variants = range(min(4, max(variant_count(task, slot) for slot in task.slots)))
    for variant in variants:
        yield uniform(Operator.COVER_VERBS, Leaf("", variant))
        yield uniform(Operator.ACKNOWLEDGE, Leaf("", variant))
    yield _build(families, Leaf, lambda: Operator.COVER_VERBS, lambda: Operator.STOP)
    yield _build(
        [[slot] for slot in task.slots], Leaf, lambda: Operator.STOP, lambda: Operator.COVER_VERBS
    )
    yield uniform(Operator.COVER_VERBS, Leaf("", recall=Recall.NEVER))
    yield uniform(Operator.COVER_VERBS, Leaf("", recall=Recall.ALWAYS))
    yield uniform(Operator.ACKNOWLEDGE, Leaf("", recall=Recall.ALWAYS))
    yield uniform(Operator.COVER_VERBS, Leaf("", asks_early=True))


def _draft(task: Task, families: Sequence[Sequence[str]], random: Random) -> Tree:
    def leaf(slot: str) -> Leaf:
        recall = Recall.ALWAYS if random.random() < 0.1 else Recall.NEW
        return Leaf(slot, random.randrange(variant_count(task, slot)), recall)

    def inside() -> Operator:
        operators = (Operator.COVER_VERBS, Operator.ACKNOWLEDGE, Operator.SHARE_VERB)
        return random.choices(operators, (5, 2, 1))[0]

    return _build(families, leaf, inside, lambda: random.choice(_SEAMS))
