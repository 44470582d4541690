"""What a team can ask of its A/B tests."""

import re
from collections.abc import Collection

import msgspec

from nlg_server.config.suggestions import did_you_mean
from nlg_server.experiments.assignment import Arm
from nlg_server.service.experiments.errors import ExperimentError

_NAME = re.compile(r"\w[\w .-]{0,63}")
_SHARES = (0.01, 0.99)


class Start(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    share: float = 0.5
    tasks: tuple[str, ...] = ()
    channels: tuple[str, ...] = ()
    freeze: bool = False

    def check(self, known_tasks: Collection[str] | None) -> None:
        """`known_tasks` is None if there is no config at hand."""
        if not _NAME.fullmatch(self.name):
            raise ExperimentError(
                "A test's name has up to 64 letters, digits, spaces, dots, dashes and underscores, "
                "and starts with a letter or digit."
            )
        if not _SHARES[0] <= self.share <= _SHARES[1]:
            raise ExperimentError(
                f"The share must be from {_SHARES[0]} to {_SHARES[1]}, so that both arms get "
                "conversations. For half, write 0.5."
            )
        if known_tasks is not None and not known_tasks:
            raise ExperimentError("The config has no tasks, so the arms would never differ.")
        for task in self.tasks:
            if known_tasks and task not in known_tasks:
                raise ExperimentError(f"Unknown task `{task}`. {did_you_mean(task, known_tasks)}")
        if not all(channel.strip() and channel.isprintable() for channel in self.channels):
            raise ExperimentError("A channel needs a name as Rasa gives it, such as `rest`.")


class Stop(msgspec.Struct, forbid_unknown_fields=True):
    keep: Arm | None = None
    """None goes back to what was served before the test."""
