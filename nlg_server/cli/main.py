"""The `nlg-server` command. Each subcommand imports what is slow to load only when it runs."""

import os
from typing import Any

import typer
from typer.core import TyperGroup

from nlg_server.cli.check import check
from nlg_server.cli.erase import erase
from nlg_server.cli.experiment import experiment
from nlg_server.cli.export import export
from nlg_server.cli.feedback import feedback
from nlg_server.cli.init import init
from nlg_server.cli.preview import preview
from nlg_server.cli.serve import serve
from nlg_server.cli.train import train
from nlg_server.config.errors import ConfigError
from nlg_server.service.experiments.errors import ExperimentError
from nlg_server.store.errors import StoreError


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (ConfigError, ExperimentError, StoreError) as error:
            typer.echo(str(error), err=True)
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


@app.callback()
def main() -> None:
    """An NLG server for Rasa: varied prompts that confirm what the user said."""
    # Our matrices are small, and NumPy's idle threads would spin on the cores that serve.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


app.command()(serve)
app.command()(init)
app.command()(check)
app.command()(preview)
app.command()(export)
app.command()(train)
app.command()(feedback)
app.add_typer(experiment, name="experiment")
app.command()(erase)
