"""Records of made-up prompts, for testing the model apart from the planner."""

from itertools import product

from nlg_server.rasa.prompt_record import PromptRecord

OPENERS = ["Okay,", "Got it,", "All right,", "So"]
QUESTIONS = ["What day?", "Which day do you want to leave?", "What date are you leaving?"]


def prompt(template, group=1, asks=("date",), **fields):
    says = tuple(slot for slot in ("origin", "destination") if f"{{{slot}}}" in template)
    record = PromptRecord(
        "generated", "trip", "request", group, None, template, asks, says, (), **fields
    )
    return record.sealed()


PROMPTS = [
    prompt(f"{opener} you leave {{origin}}. {question}")
    for opener, question in product(OPENERS, QUESTIONS)
]
