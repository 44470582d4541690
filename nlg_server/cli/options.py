"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from nlg_server.config.errors import ConfigError, Location, Problem

DEFAULT_CONFIG = Path("config/nlg.yml")

ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config",
        "-c",
        envvar="NLG_CONFIG",
        help=f"The NLG config. With neither -c nor -d, {DEFAULT_CONFIG}.",
    ),
]
DomainOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--domain",
        "-d",
        envvar="NLG_DOMAIN",
        help="A Rasa domain file, folder or trained model, in place of the config's. Repeatable.",
    ),
]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="NLG_DATABASE",
        metavar="URL",
        help="Where feedback and experiments are kept: sqlite:///FILE or postgresql://...",
    ),
]


def chosen_config(config: Path | None, domain: list[Path] | None = None) -> Path | None:
    """The config that -c and -d come to: none with -d alone, the default with neither."""
    if config or domain:
        return config
    if not DEFAULT_CONFIG.exists():
        remedy = "Run this in the bot's folder, or name a config with -c. `serve` also takes -d."
        raise ConfigError(Problem(Location(DEFAULT_CONFIG), "There is no such file.", remedy))
    return DEFAULT_CONFIG
