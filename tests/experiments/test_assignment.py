import pytest

from nlg_server.experiments.assignment import Arm, Experiment, Schedule

SENDERS = [f"user-{number}" for number in range(10_000)]


def experiment(salt="salt", **fields):
    return Experiment("test", salt, started_at=0, **fields)


def generated_arm(test):
    return {sender for sender in SENDERS if test.arm_of(sender) is Arm.GENERATED}


@pytest.mark.parametrize("share", [0.01, 0.2, 0.5, 0.9])
def test_the_share_is_the_generated_arms(share):
    assert len(generated_arm(experiment(share=share))) / 10_000 == pytest.approx(share, abs=0.015)


def test_one_tests_arms_say_nothing_of_anothers():
    both = generated_arm(experiment("one")) & generated_arm(experiment("two"))
    assert len(both) / 10_000 == pytest.approx(0.25, abs=0.015)


@pytest.mark.parametrize(
    ("one", "other", "overlap"),
    [
        ({}, {"tasks": ("a",), "channels": ("rest",)}, True),
        ({"tasks": ("a",)}, {"channels": ("rest",)}, True),
        ({"tasks": ("a", "b")}, {"tasks": ("b",)}, True),
        ({"tasks": ("a",)}, {"tasks": ("b",)}, False),
        ({"channels": ("slack",)}, {"channels": ("rest",)}, False),
    ],
)
def test_overlap(one, other, overlap):
    assert experiment(**one).overlaps(experiment(**other)) is overlap


def test_the_latest_choice_holds_where_it_applies():
    everywhere = experiment(stopped_at=1, kept=Arm.CANNED, kept_at=1)
    later = experiment(tasks=("a",), stopped_at=2, kept=Arm.GENERATED, kept_at=2)
    schedule = Schedule([later, everywhere, experiment(stopped_at=3)])
    assert [schedule.standing_arm(task, "rest") for task in "ab"] == [Arm.GENERATED, Arm.CANNED]


def test_a_task_under_test_learns_from_its_generated_arm_alone():
    test = experiment(tasks=("a",), channels=("rest",))

    def teachers(schedule, task, channel):
        return {sender for sender in SENDERS if schedule.may_learn_from(task, channel, sender)}

    assert teachers(Schedule([test]), "a", "rest") == generated_arm(test)
    assert teachers(Schedule([test]), "a", "slack") == set()
    frozen = Schedule([experiment(tasks=("a",), frozen=True)])
    assert teachers(frozen, "a", "rest") == set()
    assert teachers(frozen, "b", "rest") == set(SENDERS)
