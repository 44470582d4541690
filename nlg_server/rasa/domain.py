"""The parts of a Rasa domain that wording needs, merged from all its files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nlg_server.config.errors import ConfigError, Location, Problem
from nlg_server.config.located_yaml import Node
from nlg_server.rasa.domain_files import read_domain_documents
from nlg_server.rasa.slots import (
    CollectStep,
    Slot,
    SlotMapping,
    collect_steps,
    read_slot,
    required_slots,
    with_form_mappings,
)
from nlg_server.rasa.variations import Variation, read_variations

_WHOLE_MESSAGE_MAPPINGS = ("from_text", "custom", "controlled")
_ANSWER_INTENT = "inform"


@dataclass(frozen=True, slots=True)
class Domain:
    responses: Mapping[str, tuple[Variation, ...]] = field(default_factory=dict)
    slots: Mapping[str, Slot] = field(default_factory=dict)
    forms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each form's required slots, in order."""
    flow_steps: Mapping[str, tuple[CollectStep, ...]] = field(default_factory=dict)
    files: tuple[Path, ...] = ()
    """The files that had something to give."""
    sources: tuple[Path, ...] = ()
    """The files and folders in which a change could change the domain."""

    @property
    def flows(self) -> Mapping[str, tuple[str, ...]]:
        """The slots that each Rasa Pro flow collects, in order."""
        return {
            flow: tuple(dict.fromkeys(step.slot for step in steps))
            for flow, steps in self.flow_steps.items()
        }

    def fillable_unasked(self, form: str) -> frozenset[str]:
        """The slots that a form or flow would capture from an answer about another slot."""
        if form in self.forms:
            return frozenset(slot for slot in self.forms[form] if self._has_own_entity(form, slot))
        steps = self.flow_steps.get(form, ())
        by_model = {
            step.slot
            for step in steps
            if all(mapping.type == "from_llm" for mapping in self._mappings(step.slot))
        }
        return frozenset(by_model - {step.slot for step in steps if step.ask_before_filling})

    def takes_whole_message(self, form: str) -> frozenset[str]:
        """The slots that may swallow all of an answer, so that their question must stand alone."""
        whole = {
            slot
            for slot in self.forms.get(form) or self.flows.get(form, ())
            for mapping in self._mappings(slot)
            if mapping.type in _WHOLE_MESSAGE_MAPPINGS and mapping.applies(form, slot)
        }
        # With no mapping, only the form's own action can fill a slot.
        return frozenset(whole | {s for s in self.forms.get(form, ()) if not self._mappings(s)})

    def _mappings(self, slot: str) -> tuple[SlotMapping, ...]:
        return self.slots[slot].mappings if slot in self.slots else ()

    def _has_own_entity(self, form: str, slot: str) -> bool:
        # Stricter than Rasa's test for a unique mapping, which passes two mappings of one entity
        # that differ in any detail, and then puts the same value in both slots.
        shared = {
            (mapping.entity, mapping.role, mapping.group)
            for other in self.forms[form]
            for mapping in self._mappings(other)
            if other != slot and mapping.applies(form, other)
        }
        return any(
            mapping.type == "from_entity"
            and mapping.applies(form, None)
            and (not mapping.intents or _ANSWER_INTENT in mapping.intents)
            and (mapping.entity, mapping.role, mapping.group) not in shared
            for mapping in self._mappings(slot)
        )


def load_domain(paths: Sequence[Path]) -> Domain:
    """Load files, folders and trained models, with the `data` folder beside them."""
    documents = read_domain_documents(paths)
    everything = documents.training_data + documents.domain
    problems = list(_misshapen_sections(everything))
    responses = {}
    written = _merged(documents.domain, "templates") | _merged(everything, "responses")
    for name, (_, node) in written.items():
        try:
            responses[name] = read_variations(name, node)
        except ConfigError as error:
            problems += error.problems
    if problems:
        raise ConfigError(*dict.fromkeys(problems))
    slots, forms = _slots_and_forms(documents.domain)
    flows = _merged(everything, "flows")
    return Domain(
        responses=responses,
        slots=slots,
        forms=forms,
        flow_steps={name: tuple(collect_steps(node)) for name, (_, node) in flows.items()},
        files=tuple(dict.fromkeys(document.where.file for document in everything)),
        sources=documents.sources,
    )


def _misshapen_sections(documents: Sequence[Node]) -> Iterator[Problem]:
    for document in documents:
        section = document["responses"]
        if section.value and not isinstance(section.value, dict):
            remedy = "Write `utter_name:` lines, indented and with no dash in front."
            yield Problem(section.where, "`responses` does not list responses by name.", remedy)


def _merged(documents: Sequence[Node], section: str) -> dict[str, tuple[Location, Node]]:
    merged: dict[str, tuple[Location, Node]] = {}
    for document in documents:
        for name, node in document[section].entries.items():
            merged.setdefault(name, (document[section].key_locations[name], node))
    return merged


def _slots_and_forms(
    documents: Sequence[Node],
) -> tuple[dict[str, Slot], dict[str, tuple[str, ...]]]:
    entities = frozenset(
        name
        for document in documents
        for entity in document["entities"].items
        for name in entity.entries or [entity.written]
    )
    slots = {
        name: read_slot(name, where, node, entities)
        for name, (where, node) in _merged(documents, "slots").items()
    }
    forms = {}
    for form, (where, node) in _merged(documents, "forms").items():
        required = required_slots(node)
        forms[form] = tuple(required)
        for name, mappings in required.items():
            if mappings:
                slot = slots.get(name) or Slot(name, where, "any")
                slots[name] = with_form_mappings(slot, form, mappings)
    return slots, forms
