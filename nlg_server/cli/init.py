"""`nlg-server init`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nlg_server.cli.options import DEFAULT_CONFIG
from nlg_server.cli.output import ForceOption, counted
from nlg_server.service.output_files import refuse_to_overwrite, write_file

if TYPE_CHECKING:
    from nlg_server.service.drafting.config_file import ConfigDraft


def init(
    domain: Annotated[
        list[Path],
        typer.Option(
            "--domain", "-d", help="A Rasa domain file, folder or trained model. Repeatable."
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Where to write the config.")
    ] = DEFAULT_CONFIG,
    force: ForceOption = False,
) -> None:
    """Draft a config from a bot's forms or flows, and their questions."""
    from nlg_server.service.drafting.config_file import draft_config

    refuse_to_overwrite(output, force, inputs=domain)
    draft = draft_config(domain, output)
    write_file(output, draft.text)
    typer.echo("\n".join(_summary(draft, output)))


def _summary(draft: "ConfigDraft", output: Path) -> list[str]:
    tasks = [task for task in draft.tasks if task.is_live]
    slots = [slot for task in tasks for slot in task.slots]
    asked = sum(bool(slot.questions) for slot in slots)
    said = dict.fromkeys(slot.name for slot in slots if slot.is_said)
    withheld = sum(bool(slot.questions and slot.statement) and not slot.is_said for slot in slots)
    canned = sum(len(task.slots) for task in draft.tasks) - asked
    config = shlex.quote(str(output))
    lines = [
        f"Wrote {output}: {counted(len(tasks), 'task')}, {counted(asked, 'question')}.",
        f"  Said back: {', '.join(said) or 'nothing yet'}",
    ]
    if withheld:
        lines.append(f"  Commented out, for you to read: {counted(withheld, 'statement')}")
    if canned:
        lines.append(f"  Left canned: {counted(canned, 'prompt')} (the file says why)")
    if not draft.english:
        lines.append("  The bot does not read as English, so the statements are yours to write.")
    return [
        *lines,
        "Next:",
        *(f"  nlg-server {command} -c {config}" for command in ("preview", "check", "serve")),
        "In Rasa's endpoints.yml:",
        "  nlg:",
        "    url: http://127.0.0.1:5056/nlg",
    ]
