"""What an A/B test of this bot would and would not see."""

from collections.abc import Iterator

from nlg_server.config.errors import Location
from nlg_server.config.suggestions import did_you_mean
from nlg_server.service.bot import Bot
from nlg_server.service.checks.findings import Finding, note, warning


def experiment_findings(bot: Bot) -> Iterator[Finding]:
    config, domain = bot.config, bot.domain
    if not (config.path and config.tasks):
        return
    where = config.experiments.where or Location(config.path)
    yield note(
        where,
        "An A/B test sees an outcome only if some response follows it.",
        "Nothing to do if each form ends on a response, and not on an action's text or silence.",
    )
    responses = {*domain.responses, *config.responses}
    for kind, lists, known, is_complete in (
        ("goal response", config.experiments.goal_responses, responses, domain.responses),
        ("required slot", config.experiments.required_slots, domain.slots, domain.slots),
    ):
        for name in dict.fromkeys(name for names in lists.values() for name in names):
            if is_complete and name not in known:
                message = f"The {kind} `{name}` is not in the domain."
                yield warning(where, message, did_you_mean(name, known))
