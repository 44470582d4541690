"""`nlg-server experiment`. It works on the database, and running servers follow."""

import time
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from nlg_server.cli.options import (
    DEFAULT_CONFIG,
    ConfigOption,
    DatabaseOption,
    DomainOption,
    chosen_config,
)
from nlg_server.cli.output import JsonOption, print_json
from nlg_server.cli.stored import chosen_database, existing_database

if TYPE_CHECKING:
    from nlg_server.experiments.report import Report

experiment = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Test generated against canned prompts."
)

NameArgument = Annotated[str, typer.Argument(help="The test's name.")]
CsvOption = Annotated[bool, typer.Option("--csv", help="Print CSV.")]


class _Arm(StrEnum):
    """The names of `Arm`, which is too slow to import for `--help`."""

    GENERATED = "generated"
    CANNED = "canned"


@experiment.command()
def start(
    name: NameArgument,
    share: Annotated[float, typer.Option(help="The generated arm's share of senders.")] = 0.5,
    task: Annotated[list[str] | None, typer.Option(help="Only this task. Repeatable.")] = None,
    channel: Annotated[
        list[str] | None, typer.Option(help="Only this channel. Repeatable.")
    ] = None,
    freeze: Annotated[
        bool, typer.Option("--freeze", help="Let the generated arm learn nothing meanwhile.")
    ] = False,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Start a test. When this returns, running servers have it."""
    from nlg_server.cli.experiment_text import describe
    from nlg_server.config.loader import load_config
    from nlg_server.config.schema import Config
    from nlg_server.service.experiments import managing
    from nlg_server.service.experiments.requests import Start
    from nlg_server.service.storage import open_database

    # A server on a shared database may have its config on another machine.
    is_remote = database and not (config or task or DEFAULT_CONFIG.exists())
    loaded = Config() if is_remote else load_config(chosen_config(config) or DEFAULT_CONFIG)
    opened = open_database(loaded, database)
    request = Start(name, share, tuple(task or ()), tuple(channel or ()), freeze)
    started = managing.start_experiment(opened, request, None if is_remote else loaded.tasks)
    time.sleep(managing.PICK_UP_SECONDS)
    typer.echo(f"Started in {opened.name}.\n{describe(started)}")


@experiment.command()
def stop(
    name: NameArgument,
    keep: Annotated[
        _Arm | None,
        typer.Option(help="The arm that everyone then gets. By default, as before the test."),
    ] = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Stop a test, or change the arm that a stopped one keeps."""
    from nlg_server.experiments.assignment import Arm
    from nlg_server.service.experiments import managing
    from nlg_server.service.experiments.requests import Stop

    opened = existing_database(config, database)
    managing.stop_experiment(opened, name, Stop(Arm(keep) if keep else None))
    time.sleep(managing.PICK_UP_SECONDS)
    stopped = managing.report_on(opened, name)
    typer.echo(f"Stopped `{name}`. {stopped.sentence}")
    if stopped.kept:
        typer.echo(f"Everyone whom it covered now gets {stopped.kept} prompts.")
    else:
        typer.echo(
            "Everyone gets what they got before the test: generated prompts, unless an earlier "
            "test kept the canned ones. To choose, run this again with --keep."
        )


@experiment.command("list")
def list_tests(
    as_json: JsonOption = False, config: ConfigOption = None, database: DatabaseOption = None
) -> None:
    """List the tests, newest first."""
    from nlg_server.cli.experiment_text import print_list
    from nlg_server.service.experiments.managing import all_reports

    reports = all_reports(chosen_database(config, database))
    print_json(reports) if as_json else print_list(reports)


@experiment.command()
def report(
    name: NameArgument,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Show a test's verdict, metrics and drop-out. Look as often as you like."""
    from nlg_server.service.experiments.managing import report_on

    _print(report_on(existing_database(config, database), name), as_json, as_csv)


@experiment.command()
def simulate(
    users: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many.")] = 2000,
    generated: Annotated[
        float, typer.Option(min=0, max=1, help="The share who finish with generated prompts.")
    ] = 0.8,
    canned: Annotated[float, typer.Option(min=0, max=1, help="And with canned ones.")] = 0.7,
    seed: Annotated[int, typer.Option(help="Another gives other users.")] = 0,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
    config: ConfigOption = None,
    domain: DomainOption = None,
) -> None:
    """Report on simulated users, to see a test without traffic. Nothing is stored."""
    from nlg_server.experiments.assignment import Arm
    from nlg_server.service.bot import load_bot
    from nlg_server.service.experiments import simulation

    bot = load_bot(chosen_config(config, domain), domain or ())
    completion = {Arm.GENERATED: generated, Arm.CANNED: canned}
    simulated = simulation.simulate(bot, users, completion, seed)
    if not (as_json or as_csv):
        typer.echo(
            f"SIMULATED: {users:,} users, set to finish {generated:.0%} of the time with generated "
            f"prompts and {canned:.0%} with canned ones.\nThis says nothing about real people.\n"
        )
    _print(simulated, as_json, as_csv)


def _print(shown: "Report", as_json: bool, as_csv: bool) -> None:
    from nlg_server.cli.experiment_text import print_report
    from nlg_server.service.experiments.spreadsheet import report_csv

    if as_json and as_csv:
        raise typer.BadParameter("Give --json or --csv, not both.")
    if as_json:
        print_json(shown)
    elif as_csv:
        typer.echo(report_csv(shown), nl=False)
    else:
        print_report(shown)
