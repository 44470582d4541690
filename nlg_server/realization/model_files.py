"""Trains n-gram models into files, and finds the one that is up to date."""

import fcntl
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nlg_server.config.errors import ConfigError, Location, Problem
from nlg_server.config.replacing import replacing
from nlg_server.realization.corpus import ModelSource, Progress
from nlg_server.realization.ngram import NgramModel

# More than one, since configs may share a folder and an edit may be undone.
_MODELS_KEPT = 6


class TrainingSummary(NamedTuple):
    lines: int
    ngrams: list[int]
    """How many of each order."""


def train_model(
    source: ModelSource, output: Path, progress: Progress | None = None
) -> TrainingSummary:
    """Write an ARPA file."""
    # NumPy is slow to import and large, and a server whose model is built has no need of this.
    from nlg_server.realization.kneser_ney import TrigramCounts, write_arpa

    source.fingerprint()  # Fails on a missing file before any long work.
    counts = TrigramCounts()
    lines = 0
    for words, *levels in source.parsed_lines(progress):
        lines += 1
        trigrams = counts.trigrams(words)
        # A level repeats most of its sentence. Only what is new counts, or words would count twice.
        with_concepts = {trigram for level in levels for trigram in counts.trigrams(level)}
        counts.add([*trigrams, *with_concepts.difference(trigrams)])
    if not lines:
        raise ConfigError(Problem(Location(output), "There is nothing to train on.", "Add a task."))
    with replacing(output) as draft, draft.open("w", encoding="utf-8") as file:
        sizes = write_arpa(counts, file)
    return TrainingSummary(lines, sizes)


def model_path(source: ModelSource, folder: Path) -> Path:
    return folder / f"ngram-{source.fingerprint()}.arpa"


def ensure_model(source: ModelSource, folder: Path, progress: Progress | None = None) -> NgramModel:
    """The source's model, which is built first if it is missing, stale or corrupt."""
    path = model_path(source, folder)
    with suppress(ConfigError):
        return NgramModel(path)
    try:
        return _build_once(source, path, progress)
    except OSError:  # The folder is read-only, or full.
        with tempfile.TemporaryDirectory() as scratch:
            return _build_once(source, Path(scratch, path.name), progress)


def _build_once(source: ModelSource, path: Path, progress: Progress | None) -> NgramModel:
    path.parent.mkdir(parents=True, exist_ok=True)
    with (path.parent / "ngram.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with suppress(ConfigError):  # Another worker may have built it meanwhile.
            return NgramModel(path)
        train_model(source, path, progress)
        models = sorted(path.parent.glob("ngram-*.arpa"), key=lambda each: each.stat().st_mtime)
        for old in models[:-_MODELS_KEPT]:
            old.unlink()
        return NgramModel(path)
