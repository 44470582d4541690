"""From a candidate to the value-free record by which feedback will know it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from nlg_server.planning import priors
from nlg_server.planning.candidates import Candidate, Draft
from nlg_server.planning.interpreter import Step
from nlg_server.planning.state import State
from nlg_server.rasa.prompt_record import PromptRecord

LEANINGS = frozenset(
    {
        "confirms_new",
        "share_of_new_confirmed",
        "further_new_values",
        "old_values_repeated",
        "extra_questions",
    }
)
"""The priors about what to say. They are only a guess at people's taste."""


def record_of(candidate: Candidate, state: State) -> PromptRecord:
    draft = candidate.draft
    # Which tree won and how it joined would tell one value's sentence from another's.
    is_masked = draft.reveals_value
    return PromptRecord(
        source="generated",
        task=state.goal.task,
        intention=state.goal.intention.value,
        group=state.group,
        tree=None if is_masked else draft.tree_id,
        template=candidate.label,
        asks=draft.asks,
        says=in_order(draft.says, state),
        filled=(),
        new=in_order(state.new, state),
        repeat=state.repeat.value,
        form=() if is_masked else form_of(draft),
        leaning=round(leaning_of(draft, state), 2) + 0.0,
    ).sealed()


def in_order(slots: frozenset[str], state: State) -> tuple[str, ...]:
    return tuple(known.slot for known in state.known if known.slot in slots)


def leaning_of(draft: Draft, state: State) -> float:
    """Against a prompt that confirms just what is new, so that states can be compared."""
    usual = priors.content_features(state, len(state.goal.slots), state.new)
    return prior_part(draft.features, LEANINGS) - prior_part(usual, LEANINGS)


def prior_part(features: Mapping[str, float], names: frozenset[str]) -> float:
    return priors.prior({name: value for name, value in features.items() if name in names})


def form_of(draft: Draft) -> tuple[str, ...]:
    form = set(_joins(draft)) if draft.tree else {"pattern"}
    form.update(
        name for name in ("fragment", "participle", "extra_questions") if draft.features.get(name)
    )
    return tuple(sorted(form | {"opener"} if draft.opener else form))


def without_plans(candidates: Sequence[Candidate]) -> list[Candidate]:
    """They give the same records, in half the room."""
    drafts = {id(each.draft): each.draft for each in candidates}
    light = {key: each._replace(plan=None, joins=_joins(each)) for key, each in drafts.items()}
    return [Candidate(light[id(draft)], wording, prior) for draft, wording, prior in candidates]


def _joins(draft: Draft) -> frozenset[str]:
    return _shared(frozenset(_operators(draft.plan.body))) if draft.plan else draft.joins


@cache
def _shared(joins: frozenset[str]) -> frozenset[str]:
    return joins


def _operators(root: Step) -> Iterator[str]:
    pending = [root]
    while pending:
        step = pending.pop()
        pending += step.children
        if step.operator:
            yield step.operator.value
