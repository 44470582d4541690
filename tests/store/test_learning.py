"""Feedback, tallies and populations, on SQLite and on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

from nlg_server.evolution.evidence import Feedback, Outcomes, Source
from nlg_server.evolution.population import Member, Origin, Population
from nlg_server.planning.trees import Join, Leaf, Operator, Recall
from nlg_server.store import populations
from nlg_server.store.feedback import read_evidence, save_feedback, withdraw_rating
from nlg_server.store.populations import (
    LEASE_SECONDS,
    add_generation,
    change_group,
    end_lease,
    lock_group,
    read_history,
    read_population,
    take_lease,
)
from nlg_server.store.retention import delete_expired, erase_sender
from nlg_server.store.tallies import Tally, counts_by_response, read_outcomes, save_tallies
from tests.evolution.prompts import PROMPTS

KEY = ("trip", 1)
TREE = Join(Operator.CONJOIN, Leaf("a", 1, Recall.NEVER, True), Leaf("b"))
POPULATION = Population(
    *KEY, 0, ("a", "b"), (Member(TREE, 0, Origin.MUTATION, ("x",)),), 5, 6, 0.5, {"word:so": 1.5}
)


def thumb(sender, identity="m", score=10, at=100.0):
    return Feedback(identity, at, sender, Source.INTENT, score, None, PROMPTS[0], True)


def likings(transaction):
    return [each.liking for each in read_evidence(transaction, 3).judgements]


def test_feedback_reported_twice_is_one_row(database):
    with database.writing() as transaction:
        save_feedback(transaction, [thumb("a"), thumb("a"), thumb("b", score=5)])
        save_feedback(transaction, [thumb("a", score=0)])
        assert sorted(likings(transaction)) == [0, 0.5]


def test_a_flood_from_one_sender_leaves_the_others_in_evidence(database):
    with database.writing() as transaction:
        save_feedback(transaction, [thumb("quiet")])
        save_feedback(transaction, [thumb("loud", str(at), 0) for at in range(2000)])
        assert likings(transaction) == [1] + [0] * 12


def test_erasing_expiry_and_undo_each_take_only_their_own(database):
    with database.writing() as transaction:
        items = [thumb("a", score=1), thumb("b", score=2), thumb("c", score=3, at=900)]
        save_feedback(transaction, [*items, thumb(None, score=4)])
        erase_sender(transaction, "a")
        assert sorted(likings(transaction)) == [0.2, 0.3, 0.4]
        delete_expired(transaction, 500)
        assert sorted(likings(transaction)) == [0.3, 0.4]
        assert withdraw_rating(transaction, "m")
        assert likings(transaction) == [0.3]


def test_a_batch_of_counts_that_is_written_twice_is_added_once(database):
    tally = Tally("one", 1, 100.0, {("utter_a", "asked"): 3}, [Outcomes(PROMPTS[0], 2, 1)])
    with database.writing() as transaction:
        save_tallies(transaction, [tally, tally._replace(worker="other")])
        save_tallies(transaction, [tally])
        assert counts_by_response(transaction, 0) == {"utter_a": {"asked": 6}}
        assert read_outcomes(transaction) == [Outcomes(PROMPTS[0], 4, 2)]


def test_generations_come_back_whole_and_the_first_is_always_kept(database, monkeypatch):
    monkeypatch.setattr(populations, "KEPT_GENERATIONS", 2)
    with database.writing() as transaction:
        lock_group(transaction, KEY)
        for generation in range(5):
            add_generation(transaction, POPULATION._replace(generation=generation), 1.0)
        assert read_population(transaction, KEY, 0) == POPULATION
        assert [each.generation for each in read_history(transaction, KEY)] == [0, 3, 4]


def test_of_many_processes_one_gets_the_lease(database):
    def take(breeder):
        with database.writing() as transaction:
            return take_lease(transaction, KEY, breeder, "news", 100.0)

    with ThreadPoolExecutor(4) as pool:
        assert sum(taken is not None for taken in pool.map(take, "abcdefgh")) == 1


def test_a_lease_runs_out_and_its_late_result_is_refused(database):
    with database.writing() as transaction:
        slow = take_lease(transaction, KEY, "slow", "news", 0)
        quick = take_lease(transaction, KEY, "quick", "news", LEASE_SECONDS)
        assert not end_lease(transaction, KEY, "slow", slow, "news")
        assert end_lease(transaction, KEY, "quick", quick, "news")
        assert take_lease(transaction, KEY, "slow", "news", 99) is None


def test_a_freeze_overrules_a_breeder_at_work(database):
    with database.writing() as transaction:
        taken = take_lease(transaction, KEY, "one", "news", 0)
        change_group(transaction, KEY, {"frozen": True})
        assert not end_lease(transaction, KEY, "one", taken, "news")
        assert take_lease(transaction, KEY, "one", "more news", 99) is None
