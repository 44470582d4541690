"""Populations as a designer sees them: sentences, fitness, evidence, history and lineage."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from nlg_server.config.schema import TOP_SCORE
from nlg_server.evolution.breeding import appraised
from nlg_server.evolution.fitness import Appraiser
from nlg_server.evolution.population import GroupKey, Member, Origin, Population
from nlg_server.planning.trees import tree_text
from nlg_server.service.learning.errors import NotFoundError
from nlg_server.service.learning.learner import Learner
from nlg_server.service.learning.moments import chosen_groups, typical_situations
from nlg_server.service.learning.rating import Shown, show
from nlg_server.store.guidance import Mark, read_marks
from nlg_server.store.populations import Milestone, read_history, read_population
from nlg_server.store.transaction import Transaction

_MOST_ANCESTORS = 40


@dataclass(frozen=True, slots=True)
class GroupSummary:
    task: str
    group: int
    generation: int
    frozen: bool
    held: bool
    """By an A/B test."""
    feedback: int
    score: float | None
    """None until it has been bred."""
    diversity: float | None


@dataclass(frozen=True, slots=True)
class Ancestor:
    id: str
    tree: str
    born: int
    origin: Origin
    parents: tuple[str, ...]
    sentences: list[Shown]
    """Its best in each of the group's typical states."""


@dataclass(frozen=True, slots=True)
class TreeView(Ancestor):
    fitness: float
    """What selection goes by: the planner's priors and the learned taste, in log10 units."""
    score: float
    """The rating foreseen for it, from 0 to 10, give or take `doubt`."""
    doubt: float
    feedback: int
    """On this tree, or on the sentences shown."""
    mean_feedback: float | None
    pinned: bool
    banned: bool


@dataclass(frozen=True, slots=True)
class Served(Shown):
    chance: float


@dataclass(frozen=True, slots=True)
class GroupView:
    summary: GroupSummary
    generation: int
    """The one that `trees` are of."""
    trees: list[TreeView]
    served: list[list[Served]]
    """For each typical state, what is said in it now."""
    history: list[Milestone]
    marks: dict[str, Mark]


def summaries(learner: Learner, task: str | None = None) -> list[GroupSummary]:
    bot = learner.bot
    keys = chosen_groups(bot, task)
    return [summary(learner, key) for key in keys if typical_situations(bot, key)]


def view_group(learner: Learner, key: GroupKey, generation: int | None = None) -> GroupView:
    """With an earlier `generation`, its trees as today's taste judges them."""
    showcase = _Showcase(learner, key)
    with learner.store.database.reading() as transaction:
        history = read_history(transaction, key)
        marks = {
            mark.id: mark for mark in read_marks(transaction) if (mark.task, mark.group) == key
        }
        population = showcase.population
        if generation not in (None, population.generation):
            population = stored_generation(learner, transaction, key, generation or 0)
    trees = [showcase.tree(each) for each in appraised(population, showcase.appraise).members]
    about = summary(learner, key)
    return GroupView(about, population.generation, trees, showcase.served(), history, marks)


def lineage(learner: Learner, key: GroupKey, tree: str) -> list[Ancestor]:
    """A living tree and then its ancestors, the nearest first, as far as they are stored."""
    showcase = _Showcase(learner, key)
    line = [_living_member(learner, key, tree)]
    with learner.store.database.reading() as transaction:
        for member in line:
            # A tree that an edit made has its parent in its own generation.
            generation = member.born - (member.origin is not Origin.EDIT)
            earlier = read_population(transaction, key, generation) if member.parents else None
            if earlier and len(line) < _MOST_ANCESTORS:
                kin = (*earlier.members, *earlier.fitted_to(showcase.appraise.task).members)
                line += {
                    each: None for each in kin if each.id in member.parents and each not in line
                }
    return [showcase.ancestor(member) for member in line]


def first_sentence(learner: Learner, key: GroupKey, tree: str) -> str | None:
    """The template by which a designer knows a living tree."""
    shown = _Showcase(learner, key).ancestor(_living_member(learner, key, tree)).sentences
    return shown[0].template if shown else None


def _living_member(learner: Learner, key: GroupKey, tree: str) -> Member:
    for member in learner.generator.lineup(key, learner.guidance.of(key)).members:
        if member.id == tree:
            return member
    raise NotFoundError("The group has no such tree. It may have died: load the group again.")


def stored_generation(
    learner: Learner, transaction: Transaction, key: GroupKey, generation: int
) -> Population:
    population = read_population(transaction, key, generation)
    if population is None:
        raise NotFoundError(f"Generation {generation} is not stored. See the group's `history`.")
    return population.fitted_to(learner.bot.planners[key[0]].task)


def summary(learner: Learner, key: GroupKey) -> GroupSummary:
    guidance = learner.guidance
    population = guidance.populations.get(key)
    prompts = (each.prompt for each in learner.evidence.judgements)
    return GroupSummary(
        *key,
        generation=population.generation if population else 0,
        frozen=key in guidance.frozen,
        held=guidance.holds(key[0]),
        feedback=sum((prompt.task, prompt.group) == key for prompt in prompts),
        score=population.score if population else None,
        diversity=population.diversity if population else None,
    )


class _Showcase:
    def __init__(self, learner: Learner, key: GroupKey) -> None:
        bot, self._generator, self._guidance = learner.bot, learner.generator, learner.guidance
        chosen_groups(bot, *key)
        own = self._guidance.of(key)
        self._marks = own.marks
        self._values = {each.state: each.values for each in typical_situations(bot, key)}
        self.population = self._generator.lineup(key, own)
        self.appraise = Appraiser(bot.planners[key[0]], list(self._values), own.taste)
        self._likings: dict[str | None, dict[int, float]] = defaultdict(dict)
        for at, each in enumerate(learner.evidence.judgements):
            for prompt, liking in ((each.prompt, each.liking), (each.rival, 1 - each.liking)):
                if prompt and (prompt.task, prompt.group) == key:
                    self._likings[prompt.tree][at] = self._likings[prompt.template][at] = liking

    def ancestor(self, member: Member) -> Ancestor:
        return Ancestor(member.id, tree_text(member.tree), *member[1:], self._sentences(member))

    def tree(self, member: Member) -> TreeView:
        appraisal, sentences = self.appraise(member.tree), self._sentences(member)
        names = (member.id, *(each.nlg.template for each in sentences))
        likings = {at: liking for name in names for at, liking in self._likings[name].items()}
        return TreeView(
            member.id,
            tree_text(member.tree),
            *member[1:],
            sentences,
            fitness=appraisal.fitness,
            score=appraisal.score,
            doubt=appraisal.doubt,
            feedback=len(likings),
            mean_feedback=TOP_SCORE * fmean(likings.values()) if likings else None,
            pinned=member.id in self._marks.pinned,
            banned=member.id in self._marks.banned,
        )

    def served(self) -> list[list[Served]]:
        lists = []
        for state, values in self._values.items():
            selector = self._generator.search(state, self._guidance, thorough=True).selector
            chances = zip(selector.candidates, selector.chances, strict=True) if selector else ()
            shown = [(show(candidate, state, values), chance) for candidate, chance in chances]
            lists.append([Served(one.text, one.template, one.nlg, p) for one, p in shown])
        return lists

    def _sentences(self, member: Member) -> list[Shown]:
        shown = []
        for state, candidate, *_ in self.appraise(member.tree).sayings:
            # Trees that say the same share one appraisal, which names the first of them.
            own = candidate._replace(draft=candidate.draft._replace(tree_id=member.id))
            shown.append(show(own, state, self._values[state]))
        return shown
