"""A/B tests in the terminal."""

from collections.abc import Iterable, Sequence

import typer

from nlg_server.experiments.assignment import Arm
from nlg_server.experiments.report import DropOut, Report
from nlg_server.experiments.statistics import Effect
from nlg_server.experiments.verdict import in_points

_SECONDARY = {
    "turns_to_complete": "Turns to complete",
    "reasks": "Re-asks",
    "fallbacks": "Fallbacks",
    "feedback": "Feedback, 0 to 10",
}
_WHEN = "%Y-%m-%d %H:%M UTC"


def describe(report: Report) -> str:
    status = f"running since {report.started_at:{_WHEN}}"
    if report.stopped_at:
        status = f"run from {report.started_at:{_WHEN}} to {report.stopped_at:{_WHEN}}"
    learning = "is frozen" if report.frozen else "keeps learning, from its own traffic only"
    lines = [
        f"Test `{report.name}`, {status}, on {_scope(report)}.",
        f"The generated arm has {report.share:.0%} of senders and {learning}.",
    ]
    return "\n".join([*lines, f"The {report.kept} arm was kept."] if report.kept else lines)


def print_report(report: Report) -> None:
    typer.echo(describe(report))
    typer.secho(f"\n{report.sentence}", bold=True)
    if needed := report.needed:
        days = f", or {needed.days:,g} days at the rate so far," if needed.days else ""
        typer.echo(
            f"About {needed.conversations:,} more conversations{days} would probably show a "
            f"difference of {100 * needed.to_detect:.1f} points."
        )
    arms = [report.arms[arm] for arm in Arm]
    rows = [
        ["Conversations", *(f"{arm.conversations:,}" for arm in arms), "", ""],
        _metric_row(report, "completion", "Finished so far (decides)", ".1%"),
        *(_metric_row(report, metric, label, ".2f") for metric, label in _SECONDARY.items()),
        ["Gave feedback", *(f"{arm.with_feedback:,}" for arm in arms), "", ""],
    ]
    _print_table(["", "Generated", "Canned", "Difference", "95% interval"], rows)
    if report.prompts:
        _print_table(
            ["Went no further than", "Generated", "Canned"],
            ([each.response, *(_left(each.arms[arm]) for arm in Arm)] for each in report.prompts),
        )


def print_list(reports: Sequence[Report]) -> None:
    if not reports:
        typer.echo("There is no test yet. Begin one with `nlg-server experiment start NAME`.")
        return
    rows = (
        [
            each.name,
            f"{each.status}, kept {each.kept}" if each.kept else each.status,
            f"{each.started_at:%Y-%m-%d}",
            _scope(each),
            f"{each.share:.0%}",
            f"{sum(arm.conversations for arm in each.arms.values()):,}",
            each.verdict,
        ]
        for each in reports
    )
    _print_table(["Test", "Status", "Started", "On", "Share", "Conversations", "Verdict"], rows)


def _scope(report: Report) -> str:
    tasks = ", ".join(report.tasks) or "all tasks"
    return f"{tasks} in {', '.join(report.channels) or 'all channels'}"


def _metric_row(report: Report, metric: str, label: str, style: str) -> list[str]:
    means = (getattr(report.arms[arm], metric) for arm in Arm)
    row = [label, *("-" if mean is None else format(mean, style) for mean in means)]
    if (effect := report.effects[metric]) is None:
        return [*row, "", ""]
    if metric == "completion":
        estimate, low, high = in_points(Effect(effect.estimate, effect.low, effect.high))
        return [*row, f"{estimate} points", f"{low} to {high}"]
    return [*row, f"{effect.estimate:+z.2f}", f"{effect.low:+z.2f} to {effect.high:+z.2f}"]


def _left(drop_out: DropOut) -> str:
    if drop_out.rate is None:
        return "-"
    return f"{drop_out.left:,} of {drop_out.reached:,} {drop_out.rate:6.1%}"


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 200
    console.print("", table)
