"""A form played turn by turn, on the path that a request takes, and counted nowhere."""

from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct

from nlg_server.config.schema import Intention
from nlg_server.rasa.protocol import decode_request
from nlg_server.service.dialogue import Dialogue
from nlg_server.service.preview.scenes import goal_of, known, sample_values, tour
from nlg_server.service.responder import Message, Responder
from nlg_server.service.studio.workbench import Trial, Workbench
from nlg_server.service.studio.writing import Value


class Script(Struct, forbid_unknown_fields=True):
    task: str
    seed: int = 0
    """The same seed and turns give the same conversation."""
    turns: Annotated[tuple[dict[str, Value | None], ...], Meta(max_length=250)] = ()
    """The slots that each message fills, with None for a sample. `{}` is not understood."""


@dataclass(frozen=True, slots=True)
class Prompt:
    response: str
    canned: str | None
    generated: str | None
    """None where the server would give the canned text."""


@dataclass(slots=True)
class Exchange:
    given: dict[str, Any] | None
    """None at the start."""
    prompts: list[Prompt] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Played:
    exchanges: list[Exchange]
    values: dict[str, Any]
    to_ask: dict[str, Any]
    """The slots that are still empty, with their samples. The first is being asked."""


def play(bench: Workbench, script: Script) -> Played:
    trial = bench.served()
    known("task", script.task, trial.bot.config.tasks)
    form = _Form(trial, script.task, script.seed)
    for turn in script.turns:
        form.hear(turn)
    return Played(form.exchanges, form.values, {s: form.samples[s] for s in form.to_ask()})


class _Form:
    def __init__(self, trial: Trial, task: str, seed: int) -> None:
        bot = self._bot = trial.bot
        self._random = Random(seed)
        self._responder = Responder(bot, Random(seed), generator=trial)
        self._asking: dict[str, str] = {}
        self._closing: list[str] = []
        for scene in tour(bot, task, {}):
            goal = goal_of(bot, scene)
            if goal and goal.intention is Intention.REQUEST:
                self._asking = dict.fromkeys(goal.slots, scene.response) | self._asking
            else:
                self._closing.append(scene.response)
        self.samples = sample_values(bot, task)
        self.values: dict[str, Any] = {}
        self.exchanges = [Exchange(None)]
        self._dialogue = Dialogue("studio", self._reply)
        self._dialogue.user("start")
        self._dialogue.loop(task)
        self._speak()

    def to_ask(self) -> list[str]:
        return [slot for slot in self.samples if slot in self._asking and slot not in self.values]

    def hear(self, turn: dict[str, Any]) -> None:
        given = {
            known("slot", slot, self.samples): self.samples[slot] if value is None else value
            for slot, value in turn.items()
        }
        self.values |= given
        self.exchanges.append(Exchange(given))
        self._dialogue.user("inform" if given else "nlu_fallback", given)
        self._speak()

    def _speak(self) -> None:
        if to_ask := self.to_ask():
            self._dialogue.bot(self._asking[to_ask[0]])
            return
        # Slots that are never asked for are an action's to fill.
        if unasked := {s: value for s, value in self.samples.items() if s not in self.values}:
            self.values |= unasked
            self._dialogue.user("inform", unasked)
        for response in self._closing:
            self._dialogue.bot(response)

    def _reply(self, body: bytes) -> Message:
        request = decode_request(body)
        reply = self._responder.reply(request)
        canned = self._bot.canned.answer(request, self._random).message.get("text")
        generated = reply["text"] if "nlg" in reply else None
        self.exchanges[-1].prompts.append(Prompt(request.response, canned, generated))
        return reply
