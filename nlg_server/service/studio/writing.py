"""Open the config, try an unsaved one, and save it. These calls block."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from nlg_server.config.errors import ConfigError
from nlg_server.config.located_yaml import parse_yaml
from nlg_server.config.schema import Intention, Phrase
from nlg_server.planning.goals import Goal
from nlg_server.planning.phrasebook import built_in
from nlg_server.service.bot import Bot
from nlg_server.service.checks.report import check_bot
from nlg_server.service.preview.rankings import Preview, preview
from nlg_server.service.preview.scenes import (
    Scene,
    goal_of,
    sample_values,
    tour,
    with_samples,
)
from nlg_server.service.studio.config_file import ConfigFile, replace_config_file
from nlg_server.service.studio.drafts import Draft
from nlg_server.service.studio.notices import Notice, notices, refusal_notices
from nlg_server.service.studio.suggestions import Suggestion, suggestions
from nlg_server.service.studio.workbench import Workbench

Value = Annotated[str, Meta(max_length=500)] | bool


class Moment(Struct, forbid_unknown_fields=True, frozen=True):
    """What is left out, or is not in the config, gives way to the task's second prompt."""

    task: str | None = None
    response: str | None = None
    slot: str | None = None
    """In place of `response`: the first prompt that asks for this slot, or else says it."""
    known: dict[str, Literal["new", "old", "corrected"]] | None = None
    """None for a customer who has answered each earlier question in turn."""
    values: dict[str, Value] | None = None
    """In place of the samples."""
    failures: Annotated[int, Meta(ge=0, le=5)] = 0


class Attempt(Struct, forbid_unknown_fields=True):
    draft: Draft
    moment: Moment = Moment()
    explain: bool = False


class Saving(Struct, forbid_unknown_fields=True):
    draft: Draft
    version: str
    """Of the file that the draft began as."""


@dataclass(frozen=True, slots=True)
class Outline:
    text: str
    data: Any
    """What the text says, or None if it is not YAML."""
    built_in_rules: Any
    """As a config would write them."""
    suggestions: list[Suggestion]


@dataclass(frozen=True, slots=True)
class Tried:
    text: str
    loads: bool
    notices: list[Notice]
    prompts: Mapping[str, Goal | None] = field(default_factory=dict)
    """The previewed task's, by response name."""
    samples: Mapping[str, Any] = field(default_factory=dict)
    preview: Preview | None = None


def outline(bench: Workbench, draft: Draft) -> Outline:
    rules = {name: list(map(_as_written, rule)) for name, rule in built_in().grammar.items()}
    text = draft.written()
    try:
        root = parse_yaml(text, bench.path)
        return Outline(text, root.data(), rules, suggestions(text, root))
    except ConfigError:
        return Outline(text, None, rules, [])


def try_out(bench: Workbench, attempt: Attempt) -> Tried:
    text, moment = attempt.draft.text, attempt.moment
    try:
        text = attempt.draft.written()
        trial = bench.drafted(text)
    except ConfigError as refusal:
        return Tried(text, False, refusal_notices(refusal, text, bench.path))
    bot = trial.bot
    tried = Tried(text, True, notices(check_bot(bot), text, bench.path))
    task = moment.task if moment.task in bot.config.tasks else next(iter(bot.config.tasks), None)
    if task is None or not (scenes := tour(bot, task, {})):
        return tried
    prompts = {scene.response: goal_of(bot, scene) for scene in scenes}
    samples = sample_values(bot, task)
    scene = _staged(bot, Scene(_chosen(prompts, moment), task), moment, samples)
    shown = preview(bot, trial, scene, Random(0), explain=attempt.explain)
    return replace(tried, prompts=prompts, samples=samples, preview=shown)


def save(bench: Workbench, saving: Saving) -> ConfigFile:
    """A config that would not load raises `ConfigError`, and is not written."""
    text = saving.draft.written()
    bench.drafted(text, exact=True)
    return replace_config_file(bench.path, text, saving.version)


def _as_written(phrase: Phrase) -> object:
    return phrase.text if phrase.weight == 1 else {"text": phrase.text, "weight": phrase.weight}


def _chosen(prompts: Mapping[str, Goal | None], moment: Moment) -> str:
    if moment.response and moment.response in prompts:
        return moment.response
    about = (name for name, goal in prompts.items() if goal and moment.slot in goal.slots)
    # The first prompt has no answer to say back, and so shows little.
    return next(about, list(prompts)[:2][-1])


def _staged(bot: Bot, scene: Scene, moment: Moment, samples: Mapping[str, Any]) -> Scene:
    given = {slot: value for slot, value in (moment.values or {}).items() if slot in samples}
    goal = goal_of(bot, scene)
    if goal and goal.intention is Intention.REQUEST:
        scene = replace(scene, failures=moment.failures)
    if moment.known is None:
        return with_samples(bot, scene, given)
    known = {slot: moment.known[slot] for slot in samples if slot in moment.known}
    return replace(
        scene,
        values={slot: given.get(slot, samples[slot]) for slot in known},
        old=[slot for slot, when in known.items() if when == "old"],
        corrected=[slot for slot, when in known.items() if when == "corrected"],
    )
