"""Drafts a task for each of a bot's forms and flows."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from nlg_server.config.errors import Location
from nlg_server.config.schema import Kind, Phrase, SlotConfig, TaskConfig
from nlg_server.planning.english.answers import core_question, named_thing
from nlg_server.planning.kinds import infer_kind
from nlg_server.planning.tasks import MOST_SLOTS, read_task
from nlg_server.rasa.domain import Domain
from nlg_server.rasa.slots import Slot
from nlg_server.rasa.variations import Variation
from nlg_server.realization.symbols import Attribute, Concept, read_symbols
from nlg_server.service.drafting.statements import AskedSlot, Statement, draft_statement
from nlg_server.service.prompts import asking_responses, plain_variations

_NOWHERE = Location(Path())
_PLACEHOLDER_NAME = re.compile(r"[\w-]+")
_PARTS_BESIDE_TEXT = ("buttons", "quick_replies", "image", "attachment", "custom", "elements")


@dataclass(frozen=True, slots=True)
class SlotDraft:
    name: str
    response: str | None
    kind: Kind
    questions: tuple[str, ...]
    statement: Statement | None
    canned_because: str | None = None
    """Why the bot's own prompt stays as it is, if there are no questions."""

    @property
    def is_said(self) -> bool:
        return self.statement is not None and self.statement.withheld is None

    @property
    def is_live(self) -> bool:
        return bool(self.questions) or self.is_said


@dataclass(frozen=True, slots=True)
class TaskDraft:
    name: str
    slots: tuple[SlotDraft, ...]

    @property
    def is_live(self) -> bool:
        return any(slot.questions for slot in self.slots)


def reads_as_english(texts: Sequence[str]) -> bool:
    """As the server will judge a task with these questions."""
    phrases = tuple(Phrase(text, _NOWHERE) for text in texts if text.strip())
    slot = SlotConfig("", _NOWHERE, questions=phrases)
    return read_task(TaskConfig("", _NOWHERE, {"": slot}), None).english


def draft_tasks(domain: Domain, language: str | None) -> tuple[list[TaskDraft], bool]:
    """The tasks, and whether the bot speaks English."""
    asking = {task: asking_responses(domain, task) for task in {**domain.forms, **domain.flows}}
    asked = {task: list(_asked_slots(domain, task, names)) for task, names in asking.items()}
    prompts = {task: [p for slot in slots for p in slot.prompts] for task, slots in asked.items()}
    english = not language and reads_as_english([p for each in prompts.values() for p in each])
    tasks = []
    for task, slots in asked.items():
        reads_english = reads_as_english(prompts[task])
        statements = {
            each.slot.name: draft_statement(each, english and reads_english)
            for each in slots
            if _PLACEHOLDER_NAME.fullmatch(each.slot.name)
        }
        # "Name?" is German too, and the server would put English words around it.
        unclear = reads_english and not english and not language
        drafts = (_slot(each, asking[task][each.slot.name], statements, unclear) for each in slots)
        tasks.append(TaskDraft(task, tuple(drafts)))
    return [task for task in tasks if task.slots], english


def kind_of(slot: str, prompts: Sequence[str]) -> Kind:
    names = [slot, *map(named_thing, prompts)]
    kinds = (infer_kind(name, map(core_question, prompts)) for name in names)
    return next((kind for kind in kinds if kind is not Kind.TEXT), Kind.TEXT)


def _asked_slots(
    domain: Domain, task: str, responses: Mapping[str, str | None]
) -> Iterator[AskedSlot]:
    for name, response in list(responses.items())[:MOST_SLOTS]:
        slot = domain.slots.get(name) or Slot(name, _NOWHERE, "any")
        variations = plain_variations(domain.responses.get(response or "", ()))
        prompts = [each.text for each in variations if each.text]
        kind = Kind.TEXT if slot.type == "bool" else kind_of(name, prompts)
        yield AskedSlot(task, slot, kind, variations, task not in domain.forms)


def _slot(
    asked: AskedSlot, response: str | None, statements: Mapping[str, Statement], unclear: bool
) -> SlotDraft:
    name = asked.slot.name
    sayable = {
        other
        for other, each in statements.items()
        if other != name and not each.withheld and isinstance(each.text, str)
    }
    faults = {each.text.strip(): _fault(each, sayable) for each in asked.variations if each.text}
    questions = tuple(text for text, fault in faults.items() if not fault)
    beside = [[each.parts.get(key) for key in _PARTS_BESIDE_TEXT] for each in asked.variations]
    reason = None
    if response is None:
        reason = "it has no utter_ask response, so an action asks for it"
    elif not faults:
        reason = "it has no text that is for every channel and condition"
    elif not questions:
        reason = next(iter(faults.values()))
    elif any(parts != beside[0] for parts in beside):
        reason = "each of its texts has its own buttons or other parts"
    elif unclear:
        reason = "its language is not clear; set `language` above"
    questions = () if reason else questions
    return SlotDraft(name, response, asked.kind, questions, statements.get(name), reason)


def _fault(variation: Variation, sayable: Collection[str]) -> str | None:
    """Why this text would not come out of the server as it comes out of Rasa."""
    text = variation.text or ""
    symbols = read_symbols(text)
    names = [symbol.name for symbol in symbols if isinstance(symbol, Attribute)]
    if unsayable := [name for name in names if name not in sayable or names.count(name) > 1]:
        return f"its text says {{{unsayable[0]}}}, which is not said back here"
    if not symbols:
        return "its text is empty"
    if text.count("{") + text.count("}") != 2 * len(names) or "{ " in text:
        return "its text is a template"
    if any(isinstance(symbol, Concept) for symbol in symbols):
        return "its text holds <CAPITALS>, which would be read as a grammar rule"
    if re.search(r"(://|www\.|@)\S*\w\s*$", text):
        return "its text ends in an address, which a full stop would spoil"
    metadata = variation.parts.get("metadata")
    if isinstance(metadata, dict) and metadata.get("rephrase"):
        return "Rasa Pro rephrases it"
    return None
