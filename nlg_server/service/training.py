"""Builds a config's n-gram ahead of serving, or into a file of the user's own."""

from dataclasses import dataclass
from pathlib import Path

from nlg_server.config.errors import ConfigError, Location, Problem
from nlg_server.config.schema import Config
from nlg_server.planning.phrasebook import Phrasebook
from nlg_server.realization.corpus import Progress
from nlg_server.realization.model_files import model_path, train_model
from nlg_server.service.bot import data_folder
from nlg_server.service.output_files import writing


@dataclass(frozen=True, slots=True)
class TrainedModel:
    path: Path
    lines: int
    ngrams: list[int]
    """How many of each order."""


def train_ngram(
    config: Config, output: Path | None = None, progress: Progress | None = None
) -> TrainedModel:
    """With no `output`, it goes where the server looks for it."""
    where = Location(config.path or Path())
    if not config.tasks:
        raise ConfigError(Problem(where, "There is nothing to train for.", "Add a task."))
    if config.model and output is None:
        message = f"The config names its own model, {config.model}, so no other would be used."
        raise ConfigError(Problem(where, message, "Remove `model`, or name a file with -o."))
    source = Phrasebook(config).model_source()
    path = output or model_path(source, data_folder(config))
    with writing(path):
        summary = train_model(source, path, progress)
    return TrainedModel(path, summary.lines, summary.ngrams)
