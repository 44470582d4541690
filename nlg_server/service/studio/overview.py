"""What the studio needs to know of the server before it shows a page."""

from dataclasses import dataclass

from nlg_server.planning.goals import Goal
from nlg_server.service.bot import Bot


@dataclass(frozen=True, slots=True)
class Overview:
    config: str | None
    """Its file's name. None for a server that has only a domain."""
    domain_files: list[str]
    canned_responses: int
    tasks: dict[str, list[str]]
    goals: dict[str, Goal]
    form_slots: dict[str, list[str]]
    """The domain's, for each form or flow."""
    refusal: str | None
    """Why the files as they now stand are not being served."""


def overview(bot: Bot, refusal: str | None) -> Overview:
    config, domain = bot.config, bot.domain
    return Overview(
        config.path.name if config.path else None,
        [file.name for file in domain.files],
        len(domain.responses),
        {name: list(task.slots) for name, task in config.tasks.items()},
        dict(bot.goals),
        {name: list(slots) for name, slots in {**domain.forms, **domain.flows}.items()},
        refusal,
    )
