"""From requests to a report, through the responder and a real database."""

import csv
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from sqlalchemy import select

from nlg_server.evolution.evidence import Feedback, Source
from nlg_server.experiments.assignment import Arm, Schedule
from nlg_server.rasa.protocol import decode_request
from nlg_server.service.bot import load_bot
from nlg_server.service.experiments.errors import ConflictError, ExperimentError
from nlg_server.service.experiments.managing import report_on, start_experiment, stop_experiment
from nlg_server.service.experiments.referee import LiveExperiments
from nlg_server.service.experiments.requests import Start, Stop
from nlg_server.service.experiments.simulation import SimulatedUsers
from nlg_server.service.experiments.spreadsheet import report_csv
from nlg_server.service.responder import Responder
from nlg_server.store.conversations import record_sightings
from nlg_server.store.experiments import load_experiments
from nlg_server.store.feedback import save_feedback
from nlg_server.store.retention import delete_expired, erase_sender
from nlg_server.store.tables.experiments import conversations
from tests import hotel
from tests.conversations import Conversation

FILLED = {"city": "Oslo", "room": "single", "nights": 2, "pin": "1234"}


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    config = hotel.config() | {"experiments": {"goal_responses": ["utter_booked"]}}
    return load_bot(hotel.save_bot(tmp_path_factory.mktemp("hotel"), config), ())


class Trial:
    def __init__(self, bot, database, **settings):
        self.database, self.sightings = database, []
        start_experiment(database, Start("test", **settings), bot.config.tasks, salt="fixed")
        self.live = LiveExperiments(record=self.sightings.append)
        self.responder = Responder(bot, Random(0), experiments=self.live)
        self.reload()
        self.experiment = self.live.schedule.running[0]

    def reload(self):
        with self.database.reading() as transaction:
            self.live.schedule = Schedule(load_experiments(transaction))

    def ask(self, body):
        return self.responder.reply(decode_request(body))

    def user(self, arm, **options):
        sender = next(s for s in map(str, range(99)) if self.experiment.arm_of(s) is arm)
        return Conversation(self.responder, "hotel_form", sender, **options).user()

    def write(self, sightings):
        with self.database.writing() as transaction:
            record_sightings(transaction, sightings)

    def report(self):
        self.write(self.sightings)
        return report_on(self.database, "test")

    def counts(self, arm):
        found = self.report().arms[arm]
        return found.conversations, found.completed


def finish(conversation, response="utter_done"):
    conversation.user(**FILLED).events.append({"event": "active_loop", "name": "hotel_form"})
    conversation.events.append({"event": "active_loop", "name": None})
    conversation.form = None
    conversation.bot(response)


def crowd(bot, trial, size):
    users = SimulatedUsers(bot, {Arm.GENERATED: 0.8, Arm.CANNED: 0.5})
    random = Random(1)
    return [users.converse(f"user-{number}", trial.ask, random) for number in range(size)]


def test_the_canned_arm_gets_exactly_the_domains_answer(bot, database):
    trial = Trial(bot, database)
    assert trial.user(Arm.CANNED).bot("utter_ask_city") == {"text": "Which city are you going to?"}
    assert trial.user(Arm.GENERATED).bot("utter_ask_city")["nlg"]["source"] == "generated"


def test_requests_repeated_reordered_and_spread_over_writers_count_once(bot, database):
    trial = Trial(bot, database)
    results = crowd(bot, trial, 150)
    shuffled = trial.sightings * 2
    Random(2).shuffle(shuffled)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(trial.write, [shuffled[start::12] for start in range(12)]))
    report = report_on(database, "test")
    for arm, found in report.arms.items():
        finished, left = results.count((arm, True)), results.count((arm, False))
        assert (found.conversations, found.completed) == (finished + left, finished)
        assert sum(prompt.arms[arm].left for prompt in report.prompts) == left
        assert report.prompts[0].arms[arm].reached == found.conversations
        assert 4 < found.turns_to_complete < 5
    assert report.history[-1].effect == report.effects["completion"]
    again = trial.report()
    assert (again.arms, again.prompts) == (report.arms, report.prompts)


@pytest.mark.parametrize("arm", Arm)
def test_only_a_prompt_at_which_the_arms_differ_exposes(bot, database, arm):
    trial = Trial(bot, database, channels=("rest",))
    trial.user(arm).bot("utter_greet")
    assert "nlg" in trial.user(arm, channel="slack").bot("utter_ask_city")
    assert "nlg" not in trial.user(arm).set(city={"a": [{}]}).bot("utter_confirm")
    finish(trial.user(arm))
    assert trial.counts(arm) == (0, 0)
    user = trial.user(arm)
    user.bot("utter_ask_city")
    assert trial.counts(arm) == (1, 0)  # What it finished before is no outcome of the test.
    user.user().bot("utter_booked")
    assert trial.counts(arm) == (1, 1)


def test_drop_out_is_at_the_last_prompt_and_ends_with_completion(bot, database):
    trial = Trial(bot, database)
    user = trial.user(Arm.CANNED)
    user.bot("utter_ask_city")
    user.user(city="Oslo").bot("utter_ask_room")
    user.user("nlu_fallback").bot("utter_ask_room")

    def left():
        return {each.response: each.arms[Arm.CANNED].left for each in trial.report().prompts}

    assert left() == {"utter_ask_city": 0, "utter_ask_room": 1}
    finish(user)
    assert left() == {"utter_ask_city": 0, "utter_ask_room": 0}
    found = trial.report().arms[Arm.CANNED]
    assert (found.turns_to_complete, found.reasks, found.fallbacks) == (3, 1, 1)


def test_feedback_counts_once_a_conversation_from_its_exposure(bot, database):
    trial = Trial(bot, database)
    user, before = trial.user(Arm.CANNED), time.time()
    user.bot("utter_ask_city")
    scores = [(before, user.sender, 0), (time.time(), "stranger", 0)]
    scores += [(time.time(), user.sender, score) for score in (10, 6)]
    given = [
        Feedback(str(number), at, sender, Source.WIDGET, score, None, None, False)
        for number, (at, sender, score) in enumerate(scores)
    ]
    with database.writing() as transaction:
        save_feedback(transaction, given)
    arms = trial.report().arms
    assert [(arms[arm].with_feedback, arms[arm].feedback) for arm in Arm] == [(0, None), (1, 8)]


def test_a_stopped_test_counts_no_more_and_outlasts_its_rows(bot, database):
    trial = Trial(bot, database)
    trial.user(Arm.CANNED).bot("utter_ask_city")
    trial.report()
    with database.writing() as transaction:
        assert delete_expired(transaction, time.time() + 1) == 0
    stop_experiment(database, "test", Stop(Arm.CANNED))
    trial.user(Arm.GENERATED).bot("utter_ask_city")  # By a worker that has yet to hear of it.
    assert trial.counts(Arm.GENERATED) == (0, 0)
    with database.writing() as transaction:
        assert delete_expired(transaction, time.time() - 60) == 0
        assert delete_expired(transaction, time.time() + 1) == 1
    assert report_on(database, "test").arms[Arm.CANNED].conversations == 1
    trial.reload()
    assert "nlg" not in trial.user(Arm.GENERATED).bot("utter_ask_city")


def test_an_erased_sender_leaves_the_report(bot, database):
    trial = Trial(bot, database)
    for arm in Arm:
        trial.user(arm).bot("utter_ask_city")
    trial.report()
    with database.writing() as transaction:
        erased = erase_sender(transaction, trial.user(Arm.CANNED).sender)
        assert transaction.connection.scalars(select(conversations.c.arm)).all() == ["generated"]
    assert erased["experiment_conversations"] == 1
    assert [each.conversations for each in report_on(database, "test").arms.values()] == [1, 0]


def test_of_overlapping_tests_started_at_once_one_runs(database):
    def start(name):
        try:
            return start_experiment(database, Start(name), ["task"]).name
        except ConflictError:
            return None

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(start, "abcd")) - {None}) == 1


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (Start("a", share=50), "from 0.01 to 0.99"),
        (Start("a", share=float("nan")), "from 0.01 to 0.99"),
        (Start("=1+1"), "name"),
        (Start("a", tasks=("hotel",)), "Did you mean `hotel_form`"),
        (Start("a", channels=("\0",)), "channel"),
    ],
)
def test_bad_settings_are_refused(start, words):
    with pytest.raises(ExperimentError, match=words):
        start.check(["hotel_form"])


def test_while_the_tests_are_unknown_all_is_canned_and_nothing_is_learned(bot):
    live = LiveExperiments(schedule=None)
    user = Conversation(Responder(bot, Random(0), experiments=live), "hotel_form")
    assert "nlg" not in user.bot("utter_ask_city")
    assert not live.may_learn_from("hotel_form", "rest", "ann")


def test_csv_keeps_text_as_text(bot, database):
    trial = Trial(bot, database)
    crowd(bot, trial, 20)
    report = trial.report()
    report.prompts[0].response = "=SUM(A1)"
    rows = list(csv.DictReader(report_csv(report).splitlines()))
    assert int(rows[0]["generated"]) + int(rows[0]["canned"]) == 20
    assert "'=SUM(A1)" in {row["prompt"] for row in rows}
