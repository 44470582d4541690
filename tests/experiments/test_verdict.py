import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.experiment_statistics import first_verdicts
from nlg_server.experiments.assignment import Arm
from nlg_server.experiments.statistics import Sample, compare
from nlg_server.experiments.verdict import Reason, judge, sentence, traffic_needed

# From gbstats 0.8.0: SequentialTwoSidedTTest, with absolute differences.
GBSTATS = [
    ((240, 300), (150, 300), (0.163395076079, 0.436604923921)),
    ((9, 30), (14, 28), (-1.271796871216, 0.871796871216)),
    ((612, 1000), (5400, 9000), (-0.037754672142, 0.061754672142)),
    ((351000, 500000), (350000, 500000), (-0.001348061846, 0.005348061846)),
    ((1, 400), (7, 380), (-0.041636283539, 0.009794178276)),
]
counts = st.integers(0, 10**7).flatmap(lambda size: st.tuples(st.integers(0, size), st.just(size)))


def rates(*arms):
    return [Sample.of_rate(*arm) for arm in arms]


@pytest.mark.parametrize(("generated", "canned", "bounds"), GBSTATS)
def test_intervals_are_those_of_gbstats(generated, canned, bounds):
    assert compare(*rates(generated, canned))[1:] == pytest.approx(bounds, abs=1e-9)


@pytest.mark.parametrize(("rate", "share", "per_look"), [(0.7, 0.5, 40), (0.05, 0.02, 400)])
def test_equal_arms_seldom_get_a_winner_however_often_one_looks(rate, share, per_look):
    verdicts = first_verdicts((rate, rate), share, per_look, runs=400)
    assert sum(map(bool, verdicts)) <= 0.05 * len(verdicts)


@pytest.mark.parametrize(
    ("generated", "canned", "share", "result"),
    [
        ((240, 300), (150, 300), 0.5, Arm.GENERATED),
        ((150, 300), (240, 300), 0.5, Arm.CANNED),
        ((100, 100), (0, 100), 0.5, Arm.GENERATED),
        ((0, 0), (0, 0), 0.5, Reason.NO_CONVERSATIONS),
        ((10, 10), (0, 10), 0.5, Reason.TOO_FEW_CONVERSATIONS),
        ((0, 300), (0, 300), 0.5, Reason.NO_COMPLETIONS),
        ((100, 100), (100, 100), 0.5, Reason.NO_CLEAR_DIFFERENCE),
        ((400, 400), (20, 200), 0.5, Reason.SAMPLE_RATIO_MISMATCH),
        ((0, 0), (20, 200), 0.5, Reason.SAMPLE_RATIO_MISMATCH),
        ((1, 120), (300, 6000), 0.02, Reason.BORDERLINE),
        ((35000, 50000), (35050, 50000), 0.5, Reason.NEGLIGIBLE_DIFFERENCE),
    ],
)
def test_verdicts(generated, canned, share, result):
    assert judge(*rates(generated, canned), share) is result


def test_the_sentence_gives_the_effect_and_its_interval():
    assert sentence(Arm.GENERATED, *rates((240, 300), (150, 300)), 0.5) == (
        "Generated prompts do better: 80.0% of conversations finished with generated prompts and "
        "50.0% with canned ones, a difference of +30.0 points (95% interval +16.3 to +43.7)."
    )


def test_the_traffic_said_to_be_needed_mostly_suffices():
    arms = rates((150, 200), (140, 200))
    need = traffic_needed(judge(*arms, 0.5), *arms, 0.5)
    verdicts = first_verdicts((0.75, 0.7), 0.5, (400 + need.conversations) // 250, runs=200)
    assert 0.75 < verdicts.count(Arm.GENERATED) / len(verdicts) < 0.95


@given(counts, counts, st.sampled_from([0.01, 0.5, 0.99]))
def test_any_counts_get_a_verdict_that_swaps_with_the_arms(generated, canned, share):
    arms = rates(generated, canned)
    result = judge(*arms, share)
    swapped = {Arm.GENERATED: Arm.CANNED, Arm.CANNED: Arm.GENERATED}.get(result, result)
    assert judge(*reversed(arms), 1 - share) is swapped
    assert sentence(result, *arms, share).startswith("Undecided") == isinstance(result, Reason)
    need = traffic_needed(result, *arms, share)
    assert need is None or need.conversations > 0
