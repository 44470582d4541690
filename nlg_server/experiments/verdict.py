"""The verdict, which rests on task completion alone."""

from enum import StrEnum
from math import ceil, floor, log10
from typing import NamedTuple

from nlg_server.experiments.assignment import Arm
from nlg_server.experiments.statistics import (
    Effect,
    Sample,
    compare,
    conversations_to_detect,
    is_ratio_off,
)

FEWEST_IN_AN_ARM = 25
"""Below this, the normal approximation behind the interval is not to be trusted."""
SMALLEST_EFFECT = 0.02
_EFFECT_TO_PLAN_FOR = 0.1
_WIDEST_VARIANCE = 0.25


class Reason(StrEnum):
    NO_CONVERSATIONS = "no_conversations"
    TOO_FEW_CONVERSATIONS = "too_few_conversations"
    SAMPLE_RATIO_MISMATCH = "sample_ratio_mismatch"
    NO_COMPLETIONS = "no_completions"
    BORDERLINE = "borderline"
    NO_CLEAR_DIFFERENCE = "no_clear_difference"
    NEGLIGIBLE_DIFFERENCE = "negligible_difference"


class Need(NamedTuple):
    conversations: int
    """Further ones, in both arms together."""
    effect: float
    """The difference that they would probably show."""


def judge(generated: Sample, canned: Sample, share: float) -> Arm | Reason:
    """The winner, or why there is none."""
    if not (generated.size or canned.size):
        return Reason.NO_CONVERSATIONS
    if is_ratio_off(generated.size, canned.size, share):
        return Reason.SAMPLE_RATIO_MISMATCH
    effect = compare(generated, canned)
    if effect is None or min(generated.size, canned.size) < FEWEST_IN_AN_ARM:
        return Reason.TOO_FEW_CONVERSATIONS
    if not (generated.mean or canned.mean):
        return Reason.NO_COMPLETIONS
    if effect.low > 0 or effect.high < 0:
        if not _holds_with_pooled_variance(generated, canned):
            return Reason.BORDERLINE
        return Arm.GENERATED if effect.low > 0 else Arm.CANNED
    if max(-effect.low, effect.high) < SMALLEST_EFFECT:
        return Reason.NEGLIGIBLE_DIFFERENCE
    return Reason.NO_CLEAR_DIFFERENCE


def _holds_with_pooled_variance(generated: Sample, canned: Sample) -> bool:
    """A small arm that has by luck seen few of a rare outcome underrates its own variance."""
    variance = _pooled_variance(generated, canned)
    effect = compare(generated._replace(variance=variance), canned._replace(variance=variance))
    return effect is not None and (effect.low > 0 or effect.high < 0)


def _pooled_variance(generated: Sample, canned: Sample) -> float:
    size = generated.size + canned.size
    successes = round(generated.mean * generated.size + canned.mean * canned.size)
    return Sample.of_rate(successes, size).variance


def traffic_needed(
    result: Arm | Reason, generated: Sample, canned: Sample, share: float
) -> Need | None:
    """None where more traffic is not what is missing."""
    if result in (Reason.NO_CLEAR_DIFFERENCE, Reason.BORDERLINE):
        effect = max(abs(generated.mean - canned.mean), SMALLEST_EFFECT)
        variance = _pooled_variance(generated, canned)
    elif result in (Reason.NO_CONVERSATIONS, Reason.TOO_FEW_CONVERSATIONS):
        effect, variance = _EFFECT_TO_PLAN_FOR, _WIDEST_VARIANCE
    else:
        return None
    total = conversations_to_detect(effect, variance, share)
    more = max(total - generated.size - canned.size, FEWEST_IN_AN_ARM)
    step = 10 ** (floor(log10(more)) - 1)  # Two digits, as it is only an estimate.
    return Need(ceil(more / step) * step, effect)


def sentence(result: Arm | Reason, generated: Sample, canned: Sample, share: float) -> str:
    size = generated.size + canned.size
    if result is Reason.NO_CONVERSATIONS:
        return "Undecided: no conversation has reached a prompt at which the arms differ."
    if result is Reason.SAMPLE_RATIO_MISMATCH:
        return (
            f"Undecided: {generated.size / size:.1%} of {size:,} conversations are in the "
            f"generated arm, where {share:.1%} should be, so the arms cannot be compared. Look for "
            "a channel that fails on one arm's replies, or sender ids that change."
        )
    effect = compare(generated, canned)
    if effect is None or result is Reason.TOO_FEW_CONVERSATIONS:
        return (
            f"Undecided: each arm needs {FEWEST_IN_AN_ARM} conversations at the least; the "
            f"generated one has {generated.size:,} and the canned one {canned.size:,}."
        )
    if result is Reason.NO_COMPLETIONS:
        return (
            f"Undecided: none of {size:,} conversations was seen to finish. Check that a response "
            "follows the form, or name one under `experiments: goal_responses:`."
        )
    estimate, low, high = in_points(effect)
    opening = {
        Arm.GENERATED: "Generated prompts do better",
        Arm.CANNED: "Canned prompts do better",
        Reason.BORDERLINE: "Undecided, as the lead still rests on too few conversations",
        Reason.NEGLIGIBLE_DIFFERENCE: "Undecided, as any difference is too small to matter",
    }.get(result, "Undecided, as the difference could be chance")
    return (
        f"{opening}: {generated.mean:.1%} of conversations finished with generated prompts and "
        f"{canned.mean:.1%} with canned ones, a difference of {estimate} points "
        f"(95% interval {low} to {high})."
    )


def in_points(effect: Effect) -> list[str]:
    """An early interval may reach beyond what is possible."""
    return [f"{100 * max(-1, min(each, 1)):+z.1f}" for each in effect]
