"""A test's report, from its totals. These types are also its JSON."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from msgspec import Struct

from nlg_server.experiments.assignment import Arm, Experiment
from nlg_server.experiments.conversations import Measure, Totals, period_end
from nlg_server.experiments.statistics import Effect, Sample, compare, is_ratio_off
from nlg_server.experiments.verdict import Reason, judge, sentence, traffic_needed

UNDECIDED = "undecided"
_DAY_SECONDS = 86_400
_Histograms = Mapping[str, Counter[int]]


class Summary(Struct):
    name: str
    status: str
    share: float
    tasks: tuple[str, ...]
    channels: tuple[str, ...]
    frozen: bool
    """If not, the generated arm keeps learning from its own traffic."""
    started_at: datetime
    stopped_at: datetime | None
    kept: Arm | None


class Interval(Struct):
    """Generated less canned."""

    estimate: float
    low: float
    high: float


class ArmReport(Struct):
    conversations: int
    completed: int
    with_feedback: int
    completion: float | None
    turns_to_complete: float | None
    reasks: float | None
    fallbacks: float | None
    feedback: float | None


class DropOut(Struct):
    reached: int
    left: int
    """Unfinished conversations that went no further, those still under way included."""
    rate: float | None


class PromptReport(Struct):
    response: str
    arms: dict[Arm, DropOut]


class Moment(Struct):
    """The conversations exposed by then, with their outcomes as they are known now."""

    at: datetime
    conversations: int
    effect: Interval


class TrafficNeeded(Struct):
    conversations: int
    to_detect: float
    days: float | None


class Report(Summary):
    verdict: str
    reason: Reason | None
    sentence: str
    needed: TrafficNeeded | None
    sample_ratio_ok: bool
    arms: dict[Arm, ArmReport]
    effects: dict[str, Interval | None]
    prompts: list[PromptReport]
    history: list[Moment]
    simulated: bool = False


def summarise(experiment: Experiment) -> Summary:
    return Summary(
        experiment.name,
        "running" if experiment.is_running else "stopped",
        experiment.share,
        experiment.tasks,
        experiment.channels,
        experiment.frozen,
        _moment(experiment.started_at),
        None if experiment.stopped_at is None else _moment(experiment.stopped_at),
        experiment.kept,
    )


def build_report(
    experiment: Experiment,
    totals: Totals,
    prompts: Sequence[str],
    feedback: Mapping[Arm, Sample],
    now: float,
) -> Report:
    histograms: dict[Arm, _Histograms] = {arm: defaultdict(Counter) for arm in Arm}
    for (arm, measure, number), count in totals.items():
        histograms[Arm(arm)][measure][number] = count
    samples = {arm: _samples(histograms[arm], feedback.get(arm)) for arm in Arm}
    generated, canned = samples[Arm.GENERATED], samples[Arm.CANNED]
    primary = generated["completion"], canned["completion"], experiment.share
    result = judge(*primary)
    end = experiment.stopped_at or now
    needed = None
    if need := traffic_needed(result, *primary):
        size, days = primary[0].size + primary[1].size, (end - experiment.started_at) / _DAY_SECONDS
        needed = TrafficNeeded(*need, round(days * need.conversations / size, 1) if size else None)
    summary = summarise(experiment)
    return Report(
        **{field: getattr(summary, field) for field in summary.__struct_fields__},
        verdict=result.value if isinstance(result, Arm) else UNDECIDED,
        reason=result if isinstance(result, Reason) else None,
        sentence=sentence(result, *primary),
        needed=needed,
        sample_ratio_ok=not is_ratio_off(primary[0].size, primary[1].size, experiment.share),
        arms={arm: _arm_report(samples[arm], histograms[arm]) for arm in Arm},
        effects={name: _interval(compare(generated[name], canned[name])) for name in generated},
        prompts=_prompt_reports(prompts, histograms),
        history=_history(histograms, experiment.started_at, end),
    )


def _samples(histograms: _Histograms, feedback: Sample | None) -> dict[str, Sample]:
    completed, exposed = histograms[Measure.COMPLETED].total(), histograms[Measure.EXPOSED].total()
    return {
        "completion": Sample.of_rate(completed, exposed),
        "turns_to_complete": Sample.of_histogram(histograms[Measure.TURNS]),
        "reasks": Sample.of_histogram(histograms[Measure.REASKS]),
        "fallbacks": Sample.of_histogram(histograms[Measure.FALLBACKS]),
        "feedback": feedback or Sample.of_histogram({}),
    }


def _arm_report(samples: Mapping[str, Sample], histograms: _Histograms) -> ArmReport:
    return ArmReport(
        conversations=samples["completion"].size,
        completed=histograms[Measure.COMPLETED].total(),
        with_feedback=samples["feedback"].size,
        **{name: sample.mean if sample.size else None for name, sample in samples.items()},
    )


def _prompt_reports(
    prompts: Sequence[str], histograms: Mapping[Arm, _Histograms]
) -> list[PromptReport]:
    def drop_out(arm: Arm, prompt: int) -> DropOut:
        reached, left = (histograms[arm][each][prompt] for each in (Measure.REACHED, Measure.LEFT))
        return DropOut(reached, left, left / reached if reached else None)

    reports = [
        PromptReport(response, {arm: drop_out(arm, number) for arm in Arm})
        for number, response in enumerate(prompts)
    ]
    return sorted(reports, key=lambda each: -sum(arm.reached for arm in each.arms.values()))


def _history(histograms: Mapping[Arm, _Histograms], start: float, end: float) -> list[Moment]:
    exposed: Counter[Arm] = Counter()
    completed: Counter[Arm] = Counter()
    moments = []
    for period in sorted({each for arm in Arm for each in histograms[arm][Measure.EXPOSED]}):
        for arm in Arm:
            exposed[arm] += histograms[arm][Measure.EXPOSED][period]
            completed[arm] += histograms[arm][Measure.COMPLETED][period]
        effect = compare(*(Sample.of_rate(completed[arm], exposed[arm]) for arm in Arm))
        if effect:
            at = _moment(min(start + period_end(period), end))
            moments.append(Moment(at, exposed.total(), Interval(*effect)))
    return moments


def _interval(effect: Effect | None) -> Interval | None:
    return Interval(*effect) if effect else None


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(round(seconds, 3), UTC)
