"""A drafted config as the text of a file."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from nlg_server.config.errors import ConfigError, Location, Problem
from nlg_server.config.loader import read_config
from nlg_server.config.located_yaml import parse_yaml, read_text
from nlg_server.config.schema import Kind
from nlg_server.rasa.domain import load_domain
from nlg_server.service.drafting.statements import Statement
from nlg_server.service.drafting.tasks import SlotDraft, TaskDraft, draft_tasks
from nlg_server.service.yaml_text import key, quoted

_HEADER = """\
# How your bot words its questions. Saved edits are served at once.
#
#   question    asks for the slot. These are your bot's own words; add more for variety.
#   statement   says the answer back. The server joins it to the next question.
#   kind        place, date, time, count, money, name or text: how the value is worded.
#
# A slot with no statement is never said back. Only clearly harmless statements are switched on:
# read the others, and remove the "# " before those that your customers should hear.
#
# Hear each form with `nlg-server preview -c FILE`, and find slips with `nlg-server check -c FILE`.
"""


@dataclass(frozen=True, slots=True)
class ConfigDraft:
    text: str
    tasks: Sequence[TaskDraft]
    english: bool


def draft_config(domain_paths: Sequence[Path], destination: Path) -> ConfigDraft:
    """Nothing is written. Paths in the text are relative to `destination`."""
    domain = load_domain(domain_paths)
    language = _declared_language(domain_paths[0])
    tasks, english = draft_tasks(domain, language)
    if not tasks:
        message = "This bot has no form or flow that asks for a slot, so there is nothing to draft."
        remedy = (
            "If its forms are in other files, name those or their folder with -d. "
            f"To serve its responses as they are, run `nlg-server serve -d {domain_paths[0]}`."
        )
        raise ConfigError(Problem(Location(domain_paths[0]), message, remedy))
    paths = [quoted(_relative(path, destination)) for path in domain_paths]
    lines = [_HEADER, f"domain: {paths[0] if len(paths) == 1 else '[' + ', '.join(paths) + ']'}"]
    if language:
        lines.append(f"language: {key(language)}")
    elif not english:
        lines += ["# Name the bot's language, for its dates, numbers and lists.", "# language: de"]
    lines += ["", "tasks:"]
    for task in sorted(tasks, key=lambda task: not task.is_live):
        lines += [*_indented(_task(task)), ""]
    lines += _responses([task for task in tasks if task.is_live], domain.responses)
    return ConfigDraft("\n".join(lines).rstrip() + "\n", tasks, english)


def _declared_language(domain_path: Path) -> str | None:
    """From Rasa's config.yml, unless it is the "en" that every new project starts with."""
    path = domain_path.parent / "config.yml"
    try:
        written = parse_yaml(read_text(path), path)["language"].text or "en"
        language = read_config(f"language: {quoted(written)}", path).language or "en"
    except ConfigError:
        return None
    return None if language.partition("_")[0] == "en" else language


def _relative(path: Path, destination: Path) -> str:
    return Path(os.path.relpath(path.resolve(), destination.parent.resolve())).as_posix()


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (line and f"  {line}" for line in lines)


def _commented(lines: Iterable[str]) -> Iterator[str]:
    return (f"# {line}".rstrip() for line in lines)


def _task(task: TaskDraft) -> Iterator[str]:
    if not task.is_live:
        yield f"# {key(task.name)} keeps its canned prompts:"
        yield from (f"#   {key(slot.name)}: {slot.canned_because}." for slot in task.slots)
        return
    yield f"{key(task.name)}:"
    yield "  slots:"
    for place, slot in enumerate(task.slots):
        yield from [""] * bool(place)
        yield from _indented(_indented(_slot(slot)))


def _slot(slot: SlotDraft) -> Iterator[str]:
    if slot.canned_because:
        yield f"# {key(slot.name)} keeps its canned prompt: {slot.canned_because}."
    if not slot.is_live:
        return
    yield f"{key(slot.name)}:"
    if slot.kind is not Kind.TEXT:
        yield f"  kind: {slot.kind}"
    if len(slot.questions) == 1:
        yield f"  question: {quoted(slot.questions[0])}"
    elif slot.questions:
        yield "  question:"
        yield from (f"    - {quoted(question)}" for question in slot.questions)
    if slot.statement and slot.statement.withheld:
        yield f"  # Not said back: {slot.statement.withheld}."
        yield from _indented(_commented(_statement(slot.statement)))
    elif slot.statement:
        yield from _indented(_statement(slot.statement))


def _statement(statement: Statement) -> Iterator[str]:
    if isinstance(statement.text, str):
        yield f"statement: {quoted(statement.text)}"
    else:
        yield "statement:"
        yield from (f"  {key(value)}: {quoted(text)}" for value, text in statement.text.items())


def _responses(tasks: Sequence[TaskDraft], names: Iterable[str]) -> Iterator[str]:
    """A flow may ask with a response of any name."""
    asked = [(task.name, slot) for task in tasks for slot in task.slots if slot.questions]
    uses = Counter(slot.response for _, slot in asked)
    entries = [
        f"  {key(slot.response)}: {{task: {key(task)}, intention: request, "
        f"slots: [{key(slot.name)}]}}"
        for task, slot in asked
        if slot.response
        and uses[slot.response] == 1
        and slot.response not in (f"utter_ask_{slot.name}", f"utter_ask_{task}_{slot.name}")
    ]
    if tasks:
        yield "# Other responses can be generated too. A confirmation says every known value back."
        yield "responses:" if entries else "# responses:"
        yield from entries
        own = (name for name in names if "confirm" in name and not name.startswith("utter_ask"))
        name = key(next(own, "utter_confirm"))
        yield f"#   {name}: {{task: {key(tasks[0].name)}, intention: confirm}}"
