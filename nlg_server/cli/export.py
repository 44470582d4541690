"""`nlg-server export`."""

from pathlib import Path
from typing import Annotated

import typer

from nlg_server.cli.loading import load_generator
from nlg_server.cli.options import ConfigOption, DatabaseOption, DomainOption
from nlg_server.cli.output import ForceOption, counted
from nlg_server.service.output_files import refuse_to_overwrite, write_file


def export(
    config: ConfigOption = None,
    domain: DomainOption = None,
    database: DatabaseOption = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file to write, in place of printing.")
    ] = None,
    top: Annotated[
        int, typer.Option("--top", "-n", min=1, help="The most wordings for any one state.")
    ] = 3,
    force: ForceOption = False,
) -> None:
    """Write the best wording as Rasa responses, which need no server."""
    from nlg_server.service.export import export_responses

    bot, generator = load_generator(config, domain, database)
    if not bot.config.tasks:
        typer.echo("There is no task to export. Name a config with -c.", err=True)
        raise typer.Exit(1)
    if output:
        refuse_to_overwrite(output, force, inputs=(*bot.files, *bot.domain.files))
    exported = export_responses(bot, generator, top)
    if output is None:
        typer.echo(exported.yaml(), nl=False)
        return
    write_file(output, exported.yaml())
    typer.echo(f"Wrote {output}: {counted(len(exported.responses), 'response')}.")
    for name, reason in exported.left_out.items():
        typer.echo(f"  Left out {name}, as {reason}.")
