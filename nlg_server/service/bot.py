"""Everything that is loaded from a bot's files."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from nlg_server.config.loader import load_config
from nlg_server.config.schema import Config
from nlg_server.planning.goals import Goals
from nlg_server.planning.phrasebook import Phrasebook
from nlg_server.planning.planner import Planner
from nlg_server.rasa.canned import CannedResponses
from nlg_server.rasa.domain import Domain, load_domain
from nlg_server.realization.model_files import ensure_model
from nlg_server.realization.ngram import NgramModel
from nlg_server.realization.values import ValueWriter
from nlg_server.service.progress import training_progress
from nlg_server.service.situations import SituationReader

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Bot:
    config: Config
    domain: Domain
    canned: CannedResponses
    goals: Goals
    planners: Mapping[str, Planner]
    readers: Mapping[str, SituationReader]

    @property
    def files(self) -> tuple[Path, ...]:
        """The files and folders to watch for edits."""
        config = self.config
        return tuple(
            filter(None, (config.path, config.model, *config.corpus, *self.domain.sources))
        )


def load_bot(config_path: Path | None, domain_paths: Sequence[Path]) -> Bot:
    """`domain_paths`, if there are any, take the place of the config's domain."""
    config = load_config(config_path) if config_path else Config()
    domain = load_domain(domain_paths or config.domain)
    phrasebook = Phrasebook(config)
    return assemble_bot(config, domain, phrasebook, load_model(config, phrasebook))


def data_folder(config: Config) -> Path:
    """Where the server keeps what it builds for a config."""
    return (config.path.parent if config.path else Path()) / ".nlg"


def load_model(config: Config, phrasebook: Phrasebook) -> NgramModel | None:
    if not config.tasks:
        return None
    if config.model:
        return NgramModel(config.model)
    progress = training_progress(logger.warning)
    return ensure_model(phrasebook.model_source(), data_folder(config), progress)


def assemble_bot(
    config: Config, domain: Domain, phrasebook: Phrasebook, model: NgramModel | None
) -> Bot:
    goals = Goals(config, domain.forms.keys() | domain.flows.keys())
    writers = {
        english: ValueWriter(config.language or ("en" if english else None), today=date.today)
        for english in {task.english for task in phrasebook.tasks.values()}
    }
    tasks = phrasebook.tasks.items()
    return Bot(
        config,
        domain,
        CannedResponses(domain),
        goals,
        {name: Planner(task, phrasebook, model) for name, task in tasks},
        {
            name: SituationReader(task, goals, domain, writers[task.english], config.feedback)
            for name, task in tasks
        },
    )
