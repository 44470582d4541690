"""The config's `experiments` section."""

from collections.abc import Mapping

from nlg_server.config.located_yaml import Node
from nlg_server.config.reader import Reader
from nlg_server.config.schema import ExperimentsConfig, TaskConfig
from nlg_server.config.suggestions import did_you_mean


def read_experiments(
    read: Reader, section: Node, tasks: Mapping[str, TaskConfig]
) -> ExperimentsConfig:
    read.check_keys(section, ("goal_responses", "required_slots"))
    goals = section["goal_responses"]
    return ExperimentsConfig(
        _by_task(read, goals, tasks) if goals.entries else dict.fromkeys(tasks, read.texts(goals)),
        _by_task(read, section["required_slots"], tasks),
        section.where if section.value else None,
    )


def _by_task(
    read: Reader, section: Node, tasks: Mapping[str, TaskConfig]
) -> dict[str, tuple[str, ...]]:
    lists = {}
    for task, where, node in read.named(section, "lists by task"):
        if task not in tasks:
            read.report(where, f"Unknown task `{task}`.", did_you_mean(task, tasks))
        lists[task] = read.texts(node)
    return lists
