"""`nlg-server train`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from nlg_server.cli.options import ConfigOption, chosen_config
from nlg_server.cli.output import ForceOption
from nlg_server.service.output_files import refuse_to_overwrite


def train(
    config: ConfigOption = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write an ARPA file of your own here.")
    ] = None,
    force: ForceOption = False,
) -> None:
    """Build the config's n-gram. `serve` does this by itself when the model is missing or stale."""
    from nlg_server.config.loader import load_config
    from nlg_server.service.progress import training_progress
    from nlg_server.service.training import train_ngram

    path = chosen_config(config)
    assert path is not None
    loaded = load_config(path)
    if output:
        refuse_to_overwrite(output, force, inputs=(path, *loaded.corpus, *loaded.domain))
    model = train_ngram(loaded, output, training_progress(partial(typer.echo, err=True)))
    sizes = ", ".join(f"{count:,} {order}-grams" for order, count in enumerate(model.ngrams, 1))
    typer.echo(f"Wrote {model.path} from {model.lines:,} sentences: {sizes}.")
    if output and not (loaded.model and loaded.model.resolve() == output.resolve()):
        typer.echo("To serve with it, name it as `model:` in the config.")
