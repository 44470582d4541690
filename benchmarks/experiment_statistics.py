"""False winners and power of the A/B verdict, over seeded simulations.

With gbstats installed, it also compares the intervals with GrowthBook's.
"""

from collections import Counter
from importlib.util import find_spec

import numpy as np

from nlg_server.experiments.assignment import Arm
from nlg_server.experiments.statistics import Sample, compare
from nlg_server.experiments.verdict import judge

RUNS = 2000
LOOKS = 250


def first_verdicts(rates, share, per_look, runs=RUNS, seed=0):
    """For each run, the first winner that any look declares, or None."""
    random = np.random.default_rng(seed)
    verdicts = []
    for _ in range(runs):
        generated = random.binomial(per_look, share, LOOKS)
        sizes = np.array([generated, per_look - generated])
        completed = random.binomial(sizes, np.array(rates)[:, None])
        looks = np.vstack([completed, sizes]).cumsum(axis=1).T.tolist()
        for x, y, m, n in looks:
            result = judge(Sample.of_rate(x, m), Sample.of_rate(y, n), share)
            if isinstance(result, Arm):
                verdicts.append(result)
                break
        else:
            verdicts.append(None)
    return verdicts


def print_false_winners():
    print("| Completion | Share | Conversations a look | Ever a winner |\n|---|---|---|---|")
    for rate, share, per_look in [
        (0.7, 0.5, 4),
        (0.7, 0.5, 40),
        (0.7, 0.5, 4000),
        (0.98, 0.5, 40),
        (0.95, 0.1, 40),
        (0.05, 0.02, 400),
        (0.01, 0.01, 4000),
    ]:
        winners = sum(bool(arm) for arm in first_verdicts((rate, rate), share, per_look))
        print(f"| {rate:.0%} | {share} | {per_look:,} | {winners / RUNS:.1%} |")


def print_power():
    sizes = (500, 2000, 10_000, 50_000)
    print("\n| Generated, against 70% |", *(f"{size:,} |" for size in sizes))
    print("|---" * (len(sizes) + 1) + "|")
    for rate in (0.72, 0.75, 0.8, 0.9):
        found = (Counter(first_verdicts((rate, 0.7), 0.5, size // LOOKS, 500)) for size in sizes)
        print(f"| {rate:.0%} |", *(f"{each[Arm.GENERATED] / 500:.0%} |" for each in found))


def print_distance_from_gbstats():
    from gbstats.frequentist.tests import SequentialConfig, SequentialTwoSidedTTest
    from gbstats.models.statistics import ProportionStatistic

    random, widest = np.random.default_rng(0), 0.0
    for _ in range(RUNS):
        sizes = (10 ** random.uniform(1, 6, 2)).astype(int).tolist()
        arms = [(int(random.integers(1, size)), size) for size in sizes]
        ours = compare(*(Sample.of_rate(*arm) for arm in arms))
        generated, canned = (ProportionStatistic(n=size, sum=count) for count, size in arms)
        config = SequentialConfig(difference_type="absolute")
        low, high = SequentialTwoSidedTTest(canned, generated, config).compute_result().ci
        widest = max(widest, abs(low - ours.low), abs(high - ours.high))
    print(f"\nLargest distance from gbstats' bounds in {RUNS:,} random tables: {widest:.1e}")


if __name__ == "__main__":
    print_false_winners()
    print_power()
    if find_spec("gbstats"):
        print_distance_from_gbstats()
