"""A domain's slots, and the forms and flows that ask for them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from nlg_server.config.errors import Location
from nlg_server.config.located_yaml import Node


@dataclass(frozen=True, slots=True)
class MappingCondition:
    form: str | None
    requested_slot: str | None = None


@dataclass(frozen=True, slots=True)
class SlotMapping:
    type: str
    entity: str | None = None
    role: str | None = None
    group: str | None = None
    intents: tuple[str, ...] = ()
    value: Any = None
    """What a `from_intent` mapping sets."""
    conditions: tuple[MappingCondition, ...] = ()

    def applies(self, form: str, requested_slot: str | None) -> bool:
        """Whether it is in force while `form` asks for that slot. None: for whichever slot."""
        return not self.conditions or any(
            condition.form == form and condition.requested_slot in (None, requested_slot)
            for condition in self.conditions
        )


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    where: Location
    type: str
    """`text`, `bool`, `categorical`, `float`, `list`, `any`, or a class of the bot's own."""
    values: tuple[str, ...] = ()
    """A categorical slot's values, as written."""
    mappings: tuple[SlotMapping, ...] = ()
    initial_value: Any = None


@dataclass(frozen=True, slots=True)
class CollectStep:
    """A step of a Rasa Pro flow."""

    slot: str
    response: str
    ask_before_filling: bool


def read_slot(name: str, where: Location, node: Node, entities: frozenset[str]) -> Slot:
    mappings = tuple(map(_read_mapping, node["mappings"].items))
    # Rasa 2 has no mappings here, and fills a slot from the entity of the same name.
    if "mappings" not in node.entries and name in entities and node["auto_fill"].value is not False:
        mappings = (SlotMapping("from_entity", name),)
    slot_type = node["type"].text or "any"
    if slot_type.startswith("rasa."):  # As a trained Rasa 2 model writes it.
        slot_type = slot_type.rpartition(".")[2].removesuffix("Slot").lower()
        slot_type = slot_type.replace("boolean", "bool")
    values = _texts(node["values"])
    return Slot(name, where, slot_type, values, mappings, node["initial_value"].data())


def required_slots(form: Node) -> dict[str, Node | None]:
    """A form's slots in order, each with the mappings that a Rasa 2 form gives it."""
    slots = form.entries.get("required_slots", form)
    if isinstance(slots.value, dict):
        return {name: node for name, node in slots.value.items() if name != "ignored_intents"}
    return dict.fromkeys(_texts(slots))


def with_form_mappings(slot: Slot, form: str, mappings: Node) -> Slot:
    """Restate a Rasa 2 form's mappings as Rasa 3 would have them."""
    restated = []
    for mapping in map(_read_mapping, mappings.items):
        requested_slot = None if mapping.type == "from_entity" else slot.name
        restated.append(replace(mapping, conditions=(MappingCondition(form, requested_slot),)))
    return replace(slot, mappings=(*slot.mappings, *restated))


def collect_steps(node: Node) -> Iterator[CollectStep]:
    """The steps of a flow that ask for a slot, those inside its branches too."""
    if slot := node["collect"].text:
        response = node["utter"].text or f"utter_ask_{slot}"
        yield CollectStep(slot, response, node["ask_before_filling"].value is True)
    for key in ("steps", "next", "then", "else"):
        for step in node[key].items:
            yield from collect_steps(step)


def _read_mapping(node: Node) -> SlotMapping:
    return SlotMapping(
        type=node["type"].text or "custom",
        entity=node["entity"].text,
        role=node["role"].text,
        group=node["group"].text,
        intents=_texts(node["intent"]),
        value=node["value"].data(),
        conditions=tuple(
            MappingCondition(
                condition["active_loop"].text or condition["active_flow"].text,
                condition["requested_slot"].text,
            )
            for condition in node["conditions"].items
        ),
    )


def _texts(node: Node) -> tuple[str, ...]:
    return tuple(item.text for item in node.items if item.text is not None)
