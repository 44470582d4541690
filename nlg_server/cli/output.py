"""How the designer's commands print, and write files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from nlg_server.config.errors import ConfigError, Location, Problem

ForceOption = Annotated[bool, typer.Option("--force", help="Overwrite the output if it exists.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def print_json(content: object) -> None:
    import msgspec

    typer.echo(msgspec.json.format(msgspec.json.encode(content, enc_hook=str)).decode())


def refuse_to_overwrite(path: Path, force: bool, inputs: Iterable[Path | None] = ()) -> None:
    if any(each and each.resolve() == path.resolve() for each in inputs):
        message = "This file is one of the command's inputs."
        raise ConfigError(Problem(Location(path), message, "Name another with -o."))
    if path.exists() and not force:
        remedy = "Name another with -o, or overwrite it with --force."
        raise ConfigError(Problem(Location(path), "The file already exists.", remedy))


def write_file(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        message = f"The file cannot be written: {error.strerror}."
        problem = Problem(Location(path), message, "Check its path and permissions.")
        raise ConfigError(problem) from None
