"""Explicit feedback as a metric of an A/B test."""

from sqlalchemy import func, select

from nlg_server.experiments.assignment import Arm, Experiment
from nlg_server.experiments.statistics import Sample
from nlg_server.store.tables.experiments import conversations
from nlg_server.store.tables.learning import feedback
from nlg_server.store.transaction import Transaction


def feedback_by_arm(transaction: Transaction, experiment: Experiment) -> dict[Arm, Sample]:
    """A conversation counts once, with the mean of the scores that it gave after its exposure."""
    # No join, which SQLite would begin from the conversations, though few of them give feedback.
    arm = select(conversations.c.arm).where(
        conversations.c.experiment_id == experiment.id,
        conversations.c.sender == feedback.c.sender,
        conversations.c.exposed_at <= feedback.c.created_at,
    )
    given = select(arm.scalar_subquery().label("arm"), feedback.c.sender, feedback.c.score).where(
        feedback.c.created_at >= experiment.started_at
    )
    if experiment.stopped_at is not None:
        given = given.where(feedback.c.created_at <= experiment.stopped_at)
    scores = given.subquery()
    means = (
        select(scores.c.arm, func.avg(scores.c.score).label("score"))
        .group_by(scores.c.sender, scores.c.arm)
        .subquery()
    )
    sums = func.count(), func.sum(means.c.score), func.sum(means.c.score * means.c.score)
    rows = transaction.connection.execute(select(means.c.arm, *sums).group_by(means.c.arm))
    return {Arm(name): Sample.of_sums(*its_sums) for name, *its_sums in rows if name}
