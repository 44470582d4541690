from random import Random

import numpy as np
import pytest

from nlg_server.evolution.evidence import Judgement, Outcomes, weigh
from nlg_server.evolution.fitting import MOST_FEATURES, fit
from nlg_server.evolution.outcomes import lesson_of
from nlg_server.evolution.taste import CUSTOMERS, DESIGNERS, Taste
from tests.evolution.prompts import PROMPTS, prompt

CAP = 3


def thumbs(likes, count, random, earlier=()):
    """With one in ten flipped, and each knowing what the model foresaw."""
    judgements = list(earlier)
    for at in range(count):
        if at % 20 == 0:
            taste = fit(judgements, CAP)
        said = random.choice(PROMPTS)
        liking = likes(said.template) != (random.random() < 0.1)
        expected = taste.expects(said, CUSTOMERS)
        judgements.append(Judgement(said, liking, str(len(judgements)), expected=expected))
    return judgements


def gap(taste, likes, prompts=PROMPTS):
    """Between the worst of those liked and the best of the rest."""
    liked = [taste.expects(each, CUSTOMERS) for each in prompts if likes(each.template)]
    others = [taste.expects(each, CUSTOMERS) for each in prompts if not likes(each.template)]
    return min(liked) - max(others)


def okay(text):
    return text.startswith("Okay")


def test_no_evidence_gives_no_opinion():
    taste = fit([], CAP)
    assert taste.is_blank
    assert taste.expects(PROMPTS[0], CUSTOMERS) == pytest.approx(0.5)


def test_one_customer_alone_counts_for_less_than_one_among_many():
    own = [Judgement(PROMPTS[0], 0.0, "first")] * 3
    others = [Judgement(PROMPTS[0], 1.0, str(number)) for number in range(10)]
    assert sum(weigh(own, CAP)) < 0.5 < 2.9 < sum(weigh([*others, *own], CAP)[-3:])


def test_a_taste_carries_over_to_unrated_prompts_of_other_groups():
    taste = fit(thumbs(okay, 150, Random(0)), CAP)
    unrated = [
        prompt(f"{opener} to {{destination}}. What time?", group=4, asks=("time",))
        for opener in ("Okay,", "Got it,", "So")
    ]
    assert gap(taste, okay, unrated) > 0.3


def test_a_reversed_taste_is_followed_soon():
    random = Random(1)
    judgements = thumbs(lambda text: not okay(text), 80, random, thumbs(okay, 400, random))
    assert gap(fit(judgements, CAP), okay) < -0.3
    assert gap(fit(judgements, CAP), lambda text: not okay(text)) > 0.2


def test_noise_alone_is_no_change_of_taste():
    weights = weigh(thumbs(okay, 400, Random(2)), CAP)
    assert min(weights) > 0.5


def test_one_conversation_cannot_outvote_a_few():
    few = [Judgement(PROMPTS[0], 1, f"customer {at}") for at in range(10)]
    one = [Judgement(PROMPTS[0], 0, "loud")] * 500
    assert sum(weigh(one, CAP)) <= CAP
    assert fit(few + one, CAP).expects(PROMPTS[0], CUSTOMERS) > 0.6


def test_pairs_teach_an_order():
    short, long = prompt("What day?"), prompt("Which day would you like to leave on?")
    taste = fit([Judgement(long, 1, rival=short)] * 4, CAP)
    assert taste.expects(long, DESIGNERS, rival=short) > 0.75


def test_only_discontent_makes_it_curious():
    def curiosity(liking):
        return fit([Judgement(PROMPTS[0], liking, str(at)) for at in range(30)], CAP).curiosity

    assert (curiosity(1), curiosity(0)) == (0, 1)


def test_the_model_is_bounded_whatever_the_vocabulary():
    judgements = [Judgement(prompt(f"w{at} x{at}?"), at % 2, str(at)) for at in range(600)]
    assert len(fit(judgements, CAP).names) == MOST_FEATURES


def test_a_snapshot_keeps_the_order():
    taste = fit(thumbs(okay, 100, Random(3)), CAP)
    assert gap(Taste.from_snapshot(taste.snapshot()), okay) > 0.3


def outcomes(failure_rate, seed, count=2000):
    """Two questions, one of them far harder whatever its wording."""
    random = np.random.default_rng(seed)
    hard = [prompt(f"{each.template} Time?", group=2, asks=("time",)) for each in PROMPTS]
    rates = [(each, failure_rate(each.template)) for each in PROMPTS] + [(e, 0.4) for e in hard]
    failures = [(each, random.binomial(count, rate)) for each, rate in rates]
    return [Outcomes(each, count - failed, failed) for each, failed in failures]


@pytest.mark.parametrize("rate", [0, 0.02, 0.3])
def test_ordinary_traffic_teaches_nothing(rate):
    lessons = [lesson_of(outcomes(lambda _: rate, seed), 0.1) for seed in range(20)]
    assert all(fit([], CAP, lesson).is_blank for lesson in lessons)


def test_a_wording_that_gets_re_asked_loses_favour_but_thumbs_weigh_more():
    lesson = lesson_of(outcomes(lambda text: 0.5 if okay(text) else 0.05, 0, count=100), 0.1)
    assert gap(fit([], CAP, lesson), lambda text: not okay(text)) > 0.05
    assert gap(fit(thumbs(okay, 200, Random(0)), CAP, lesson), okay) > 0.1


@pytest.mark.parametrize("seed", range(5))
def test_only_thumbs_that_follow_the_wording_are_worth_breeding_to(seed):
    random = Random(seed)
    assert fit(thumbs(okay, 60, random), CAP).is_telling
    assert not fit(thumbs(lambda _: True, 200, random), CAP).is_telling
