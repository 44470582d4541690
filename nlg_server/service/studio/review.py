"""What customers hear, and how saving a draft would change that and the file."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import unified_diff
from random import Random

from nlg_server.config.located_yaml import parse_yaml
from nlg_server.config.schema import Intention
from nlg_server.planning.goals import Goal
from nlg_server.service.bot import Bot
from nlg_server.service.preview.rankings import preview
from nlg_server.service.preview.scenes import Scene, goal_of, known, tour
from nlg_server.service.situations import FAILURES_BEFORE_HELP
from nlg_server.service.studio.config_file import read_config_file
from nlg_server.service.studio.drafts import Draft
from nlg_server.service.studio.workbench import Trial, Workbench

_MOST_SECONDS = 4.0


@dataclass(frozen=True, slots=True)
class Change:
    scene: Scene
    goal: Goal | None
    added: list[str]
    removed: list[str]
    """Both have the likeliest first."""
    kept: int


@dataclass(frozen=True, slots=True)
class Review:
    text: str
    diff: list[str]
    changes: list[Change]
    """The most changed first."""
    unchecked: int
    """How many moments there was no time to compare. The edited tasks' come first."""


def review(bench: Workbench, draft: Draft) -> Review:
    text, saved = draft.written(), read_config_file(bench.path).text
    before, after = bench.served(), bench.drafted(text, exact=True)
    was, now = (parse_yaml(each, bench.path)["tasks"] for each in (draft.text, text))
    moments = {(s.task, s.response, s.failures): s for t in (before, after) for s in _scenes(t.bot)}
    edited = {task for task in now.entries if was[task].data() != now[task].data()}
    scenes = sorted(moments.values(), key=lambda scene: scene.task not in edited)
    changes, deadline = [], time.monotonic() + _MOST_SECONDS
    while scenes and time.monotonic() < deadline:
        scene = scenes.pop(0)
        old, new = _sayings(before, scene), _sayings(after, scene)
        added, removed = [s for s in new if s not in old], [s for s in old if s not in new]
        if added or removed:
            goal = goal_of(after.bot, scene) or goal_of(before.bot, scene)
            changes.append(Change(scene, goal, added, removed, len(new) - len(added)))
    changes.sort(key=lambda each: each.kept / (len(each.added) + len(each.removed)))
    diff = list(unified_diff(saved.split("\n"), text.split("\n"), n=2, lineterm=""))[2:]
    return Review(text, diff, changes, len(scenes))


def likeliest(bench: Workbench, task: str) -> dict[str, str]:
    """The sentence that leads for each of a task's prompts."""
    trial = bench.served()
    scenes = tour(trial.bot, known("task", task, trial.bot.config.tasks), {})
    return {scene.response: said[0] for scene in scenes if (said := _sayings(trial, scene))}


def _scenes(bot: Bot) -> Iterator[Scene]:
    for name, task in bot.config.tasks.items():
        for scene in tour(bot, name, {}):
            yield scene
            goal = goal_of(bot, scene)
            if goal and goal.intention is Intention.REQUEST and task.slots[goal.slots[0]].help:
                yield replace(scene, failures=FAILURES_BEFORE_HELP)


def _sayings(trial: Trial, scene: Scene) -> list[str]:
    shown = preview(trial.bot, trial, scene, Random(0))
    return [each.text for each in shown.sentences] or list(filter(None, [shown.canned]))
