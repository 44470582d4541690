"""Runs every check on a bot's files."""

from collections.abc import Sequence
from pathlib import Path

from nlg_server.config.errors import ConfigError, Location
from nlg_server.rasa.domain_checks import domain_problems
from nlg_server.service.bot import Bot, load_bot
from nlg_server.service.checks.against_domain import domain_findings
from nlg_server.service.checks.experiments import experiment_findings
from nlg_server.service.checks.findings import Finding, Severity, finding, warning
from nlg_server.service.checks.sentences import sentence_findings


def check_files(config_path: Path | None, domain_paths: Sequence[Path]) -> list[Finding]:
    try:
        bot = load_bot(config_path, domain_paths)
    except ConfigError as refusal:
        return [finding(Severity.ERROR, problem) for problem in refusal.problems]
    return check_bot(bot)


def check_bot(bot: Bot) -> list[Finding]:
    """The gravest first, and then in the order of the files."""
    findings = [finding(Severity.WARNING, problem) for problem in domain_problems(bot.domain)]
    findings += sentence_findings(bot)
    findings += experiment_findings(bot)
    if bot.domain.files:
        findings += domain_findings(bot)
    elif bot.config.path:
        message = "There is no domain, so Rasa's other responses go unsaid."
        findings.append(warning(Location(bot.config.path, 1), message, "Add `domain: PATH`."))
    gravity = list(Severity)
    return sorted(
        dict.fromkeys(findings),
        key=lambda each: (gravity.index(each.severity), each.file, each.line or 0),
    )
