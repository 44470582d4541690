"""Run by Rasa's Python: for each case on stdin, every answer that Rasa's generator could give."""

import json
import logging
import os
import sys
from unittest.mock import patch

import structlog
from rasa.core.nlg.callback import nlg_response_format_spec
from rasa.core.nlg.interpolator import interpolate_text
from rasa.core.nlg.response import TemplatedNaturalLanguageGenerator
from rasa.shared.importers.importer import TrainingDataImporter


def whole_where_rasa_raises(text, values):
    """The documented difference for a lone brace."""
    try:
        return interpolate_text(text, values)
    except (ValueError, IndexError):
        return text


def answers(generator, case):
    """One answer for each variation that Rasa would draw from."""
    found, count = [], 1

    def choose(variations):
        nonlocal count
        count = len(variations)
        return variations[len(found)]

    with patch("numpy.random.choice", choose):
        while len(found) < count:
            message = generator.generate_from_slots(
                case["response"], case["slots"], case["channel"], **case["arguments"]
            )
            found.append(message or {})
    return found


def answer_bot(bot):
    data = [bot["data"]] if os.path.isdir(bot["data"]) else []  # noqa: PTH112
    importer = TrainingDataImporter.load_from_dict({}, None, bot["domain"], data)
    generator = TemplatedNaturalLanguageGenerator(importer.get_domain().responses)
    return [answers(generator, case) for case in bot["cases"]]


if __name__ == "__main__":
    logging.disable(logging.CRITICAL)
    structlog.configure(processors=[], logger_factory=structlog.ReturnLoggerFactory())
    with patch("rasa.core.nlg.interpolator.interpolate_text", whole_where_rasa_raises):
        results = [answer_bot(bot) for bot in json.load(sys.stdin)]
    print(json.dumps({"bots": results, "reply_schema": nlg_response_format_spec()}))
