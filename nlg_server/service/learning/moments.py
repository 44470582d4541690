"""The states in which a group's trees are judged and shown."""

from collections.abc import Iterable
from random import Random

from nlg_server.config.schema import Intention
from nlg_server.config.suggestions import did_you_mean
from nlg_server.evolution.population import GroupKey
from nlg_server.planning.seeding import sample_states
from nlg_server.planning.state import Repeat, State
from nlg_server.rasa.events import History
from nlg_server.service.bot import Bot
from nlg_server.service.learning.errors import NotFoundError
from nlg_server.service.preview.scenes import sample_values
from nlg_server.service.situations import Situation

_REAL_STATES = 4


def typical_situations(bot: Bot, key: GroupKey) -> list[Situation]:
    """With sample values, and the same in every process. Empty if the group has no prompts."""
    name, group = key
    task, samples = bot.planners[name].task, sample_values(bot, name)
    sketches = [
        (state.goal, [known.slot for known in state.known], state.new)
        for state in sample_states(task, group, Random(f"{name}/{group}"))
        if state.goal.intention is Intention.REQUEST
    ]
    sketches += [
        (goal, list(goal.slots), frozenset())
        for _, goal in bot.goals
        if goal.task == name
        and goal.intention is not Intention.REQUEST
        and group in (len(goal.slots), len(task.slots))
    ]
    situations = {}
    for goal, filled, new in sketches:
        values = {slot: samples[slot] for slot in filled}
        if found := bot.readers[name].read(goal, values, "", History([]), has_buttons=False):
            state = found.state._replace(group=group, new=new.intersection(found.values))
            situations[state] = found._replace(state=state)
    return list(situations.values())


def typical_states(bot: Bot, key: GroupKey) -> list[State]:
    return [situation.state for situation in typical_situations(bot, key)]


def breeding_states(
    bot: Bot, key: GroupKey, recent: Iterable[State], random: Random
) -> list[State]:
    """Some that customers have lately been in, and the typical ones."""
    real = [
        state
        for state in recent
        if (state.goal.task, state.group) == key and state.repeat is Repeat.NO
    ]
    chosen = random.sample(real, min(len(real), _REAL_STATES))
    return list(dict.fromkeys([*chosen, *typical_states(bot, key)]))


def groups_of(bot: Bot, task: str) -> list[GroupKey]:
    return [(task, group) for group in range(len(bot.planners[task].task.slots) + 1)]


def chosen_groups(bot: Bot, task: str | None, group: int | None = None) -> list[GroupKey]:
    """What is left out stands for all."""
    if task is not None and task not in bot.planners:
        raise NotFoundError(f"Unknown task `{task}`. {did_you_mean(task, bot.planners)}")
    keys = [key for name in ([task] if task else bot.planners) for key in groups_of(bot, name)]
    chosen = [key for key in keys if group in (None, key[1])]
    if keys and not chosen:
        raise NotFoundError(f"There is no group {group}. A group is a number of filled slots.")
    return chosen
