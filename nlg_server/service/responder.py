"""From a request to its reply."""

from random import Random
from typing import Any

from nlg_server.rasa.protocol import NlgRequest
from nlg_server.service.bot import Bot


class Responder:
    def __init__(self, bot: Bot, random: Random) -> None:
        self.bot = bot
        self._random = random

    def reply(self, request: NlgRequest) -> dict[str, Any]:
        return self.bot.canned.answer(request, self._random).message
