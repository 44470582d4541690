"""The list of A/B tests."""

import msgspec
from sqlalchemy import insert, select, update

from nlg_server.experiments.assignment import Experiment
from nlg_server.store.tables.experiments import experiments
from nlg_server.store.transaction import Transaction

EXPERIMENTS = "experiments"
"""The topic that announces a change to the list, and the lock to take before making one."""


def load_experiments(transaction: Transaction) -> list[Experiment]:
    """Oldest first."""
    rows = transaction.connection.execute(select(experiments).order_by(experiments.c.id))
    return msgspec.convert(rows.all(), list[Experiment], from_attributes=True)


def add_experiment(transaction: Transaction, experiment: Experiment) -> None:
    values = msgspec.to_builtins(experiment) | {"prompts": []}
    del values["id"]
    transaction.connection.execute(insert(experiments).values(values))
    transaction.announce(EXPERIMENTS)


def update_experiment(transaction: Transaction, experiment: Experiment) -> None:
    statement = update(experiments).where(experiments.c.id == experiment.id)
    transaction.connection.execute(statement.values(msgspec.to_builtins(experiment)))
    transaction.announce(EXPERIMENTS)
