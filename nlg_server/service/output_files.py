"""Files that a command writes for the user."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from nlg_server.config.errors import ConfigError, Location, Problem


def refuse_to_overwrite(path: Path, force: bool, inputs: Iterable[Path | None] = ()) -> None:
    if any(each and each.resolve() == path.resolve() for each in inputs):
        message = "This file is one of the command's inputs."
        raise ConfigError(Problem(Location(path), message, "Name another with -o."))
    if path.exists() and not force:
        remedy = "Name another with -o, or overwrite it with --force."
        raise ConfigError(Problem(Location(path), "The file already exists.", remedy))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Makes the file's folder, and reports a failure to write as the user's to mend."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        message = f"The file cannot be written: {error.strerror}."
        problem = Problem(Location(path), message, "Check its path and permissions.")
        raise ConfigError(problem) from None


def write_file(path: Path, text: str) -> None:
    with writing(path):
        path.write_text(text, encoding="utf-8")
