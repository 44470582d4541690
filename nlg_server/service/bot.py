"""Everything that is loaded from a bot's files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from nlg_server.config.loader import load_config
from nlg_server.config.schema import Config
from nlg_server.rasa.canned import CannedResponses
from nlg_server.rasa.domain import Domain, load_domain


@dataclass(frozen=True, slots=True)
class Bot:
    config: Config
    domain: Domain
    canned: CannedResponses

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
    return Bot(config, domain, CannedResponses(domain))
