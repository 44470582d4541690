"""Explicit feedback as a metric of an A/B test."""

from sqlalchemy import func, select

from nlg_server.experiments.assignment import Arm, Experiment
from nlg_server.experiments.statistics import Sample
from nlg_server.store.tables.experiments import conversations
from nlg_server.store.tables.learning import feedback
from nlg_server.store.transaction import Transaction


def feedback_by_arm(transaction: Transaction, experiment: Experiment) -> dict[Arm, Sample]:
    """A conversation counts once, with the mean of the scores that it gave after its exposure."""
    arm, given_at = conversations.c.arm, feedback.c.created_at
    scores = (
        select(arm, func.avg(feedback.c.score).label("score"))
        .join_from(feedback, conversations, feedback.c.sender == conversations.c.sender)
        .where(conversations.c.experiment_id == experiment.id)
        .where(given_at >= experiment.started_at, given_at >= conversations.c.exposed_at)
        .group_by(feedback.c.sender, arm)
    )
    if experiment.stopped_at is not None:
        scores = scores.where(given_at <= experiment.stopped_at)
    means = scores.subquery()
    sums = func.count(), func.sum(means.c.score), func.sum(means.c.score * means.c.score)
    rows = transaction.connection.execute(select(means.c.arm, *sums).group_by(means.c.arm))
    return {Arm(name): Sample.of_sums(*its_sums) for name, *its_sums in rows}
