"""Which of a domain's responses a form or flow asks with."""

from collections.abc import Iterable

from nlg_server.rasa.domain import Domain
from nlg_server.rasa.variations import Variation


def asking_responses(domain: Domain, task: str) -> dict[str, str | None]:
    """For each slot of a form or flow, the response that Rasa asks for, if the domain has one."""
    if task in domain.forms:
        tried = {s: [f"utter_ask_{task}_{s}", f"utter_ask_{s}"] for s in domain.forms[task]}
    else:
        tried = {}
        for step in domain.flow_steps.get(task, ()):
            tried.setdefault(step.slot, []).append(step.response)
    return {
        slot: next((name for name in names if name in domain.responses), None)
        for slot, names in tried.items()
    }


def plain_variations(variations: Iterable[Variation]) -> list[Variation]:
    """Those with no condition or channel, which are the ones that generation replaces."""
    return [each for each in variations if each.condition is None and each.channel is None]
