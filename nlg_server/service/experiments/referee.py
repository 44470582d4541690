"""A/B tests as a request meets them. Nothing here waits for the database."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

from nlg_server.experiments.assignment import Arm, Experiment, Schedule
from nlg_server.experiments.conversations import Sighting
from nlg_server.rasa.events import History
from nlg_server.rasa.progress import read_progress
from nlg_server.rasa.protocol import NlgRequest
from nlg_server.service.bot import Bot
from nlg_server.service.experiments.courses import course_for


@dataclass(slots=True)
class LiveExperiments:
    """One worker's view of the tests. It outlasts edits to the bot."""

    schedule: Schedule | None = field(default_factory=Schedule)
    """None while it is unknown. Then all get canned text, which the team may have chosen."""
    record: Callable[[Sighting], None] = lambda _: None

    def may_learn_from(self, task: str, channel: str | None, sender_id: str) -> bool:
        """Whether this conversation's feedback and outcomes may train the task."""
        return self.schedule is not None and self.schedule.may_learn_from(task, channel, sender_id)


class Referee:
    def __init__(self, bot: Bot, live: LiveExperiments) -> None:
        self._live = live
        self._course = cache(partial(course_for, bot))

    def admits(self, request: NlgRequest, history: History, task: str | None) -> bool:
        """Note what any request shows, and say whether its generated prompt may go out.

        `task` is that of the prompt, or None if the reply is canned in either arm. Both arms
        generate first, so that a prompt which falls back exposes nobody in either.
        """
        schedule = self._live.schedule
        if schedule is None:
            return False
        channel = request.channel_name
        arm = None
        for experiment in schedule.running:
            if experiment.covers_channel(channel):
                if task is not None and experiment.covers_task(task):
                    arm = experiment.arm_of(request.tracker.sender_id)
                    self._watch(experiment, request, history, arm)
                else:
                    self._watch(experiment, request, history, None)
        return task is not None and (arm or schedule.standing_arm(task, channel)) is Arm.GENERATED

    def _watch(
        self, experiment: Experiment, request: NlgRequest, history: History, exposed: Arm | None
    ) -> None:
        progress = read_progress(request, history, self._course(experiment.tasks))
        if exposed or progress.completed or progress.fallbacks or progress.reasks:
            sender_id = request.tracker.sender_id
            arm = exposed or experiment.arm_of(sender_id)
            prompt = request.response if exposed else None
            self._live.record(
                Sighting(experiment.id, sender_id, arm, time.time(), prompt, progress)
            )
