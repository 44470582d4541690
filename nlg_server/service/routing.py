"""Whether a request gets a generated prompt, and from which table. Previews ask here too."""

from enum import StrEnum

import msgspec

from nlg_server.planning.selector import Selector
from nlg_server.rasa.canned import CannedAnswer
from nlg_server.rasa.events import History
from nlg_server.rasa.protocol import NlgRequest
from nlg_server.service.bot import Bot
from nlg_server.service.generation import Generator, Table
from nlg_server.service.situations import Situation


class WhyCanned(StrEnum):
    NO_GOAL = "the config has no sentences for this response"
    SPECIFIC = "a variation for this condition or channel wins"
    PAYLOAD = "it is a custom payload with no text"
    UNSAYABLE_VALUE = "one of its values cannot be said"
    NO_SENTENCE = "no sentence fits these slots"


class Route(msgspec.Struct, gc=False):
    situation: Situation
    table: Table
    selector: Selector


def find_route(
    bot: Bot, generator: Generator, request: NlgRequest, history: History, canned: CannedAnswer
) -> Route | WhyCanned:
    goal = bot.goals.find(request.response, request.tracker.form_or_flow)
    message = canned.message
    if goal is None:
        return WhyCanned.NO_GOAL
    if canned.specific:
        return WhyCanned.SPECIFIC
    # A channel's own payload already asks the question, so added text would double it.
    if "custom" in message and "text" not in message:
        return WhyCanned.PAYLOAD
    has_buttons = (
        "buttons" in message or "quick_replies" in message or bool(request.arguments.get("buttons"))
    )
    reader = bot.readers[goal.task]
    situation = reader.read(goal, request.values, request.response, history, has_buttons)
    if situation is None:
        return WhyCanned.UNSAYABLE_VALUE
    table = generator.table(situation.state)
    return Route(situation, table, table.selector) if table.selector else WhyCanned.NO_SENTENCE
