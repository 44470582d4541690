"""`nlg-server feedback`."""

import json
from typing import Annotated

import typer

from nlg_server.cli.options import ConfigOption, DatabaseOption
from nlg_server.cli.stored import existing_database


def feedback(
    config: ConfigOption = None,
    database: DatabaseOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print an object a line.")] = False,
) -> None:
    """List the stored thumbs, scores and pairs, oldest first."""
    from nlg_server.service.learning.stored import stored_feedback

    row = None
    for row in stored_feedback(existing_database(config, database)):
        against = f"  against  {row['rival']}" if row["rival"] else ""
        about = "  ".join(filter(None, (row["response"], row["template"] or "(canned)")))
        line = f"{row['created_at']}  {row['source']:6}  {row['score']:2g}/10  {about}{against}"
        typer.echo(json.dumps(row) if as_json else line)
    if row is None and not as_json:
        typer.echo("There is no feedback yet.")
