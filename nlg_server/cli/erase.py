"""`nlg-server erase`."""

from typing import Annotated

import typer

from nlg_server.cli.options import ConfigOption, DatabaseOption
from nlg_server.cli.output import counted
from nlg_server.cli.stored import existing_database


def erase(
    sender: Annotated[str, typer.Argument(help="The sender id, as Rasa has it.")],
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Delete all that is stored about one sender."""
    from nlg_server.service import storage

    erased = storage.erase(existing_database(config, database), sender)
    typer.echo(f"Erased {counted(sum(erased.values()), 'row')}.")
