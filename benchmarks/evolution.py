"""The paper's plain loop beside ours, from the same random trees, against simulated raters.

    python -m benchmarks.evolution [--seeds 20] [--svg docs/evolution.svg]

Both work on one group of the travel form (three slots known, as in the paper's Figure 7), so
ours gains nothing from other groups' ratings. A true score is the rater's noiseless, final taste
for what would be served, averaged over the group's states.
"""

import argparse
from functools import cache
from math import inf, log
from pathlib import Path
from random import Random
from statistics import fmean, median

from benchmarks.random_trees import random_tree
from benchmarks.raters import RATERS, VALUES
from nlg_server.config.loader import load_config
from nlg_server.config.schema import EvolutionConfig, Intention
from nlg_server.evolution.breeding import next_generation
from nlg_server.evolution.evidence import Judgement
from nlg_server.evolution.fitness import Appraiser
from nlg_server.evolution.fitting import fit
from nlg_server.evolution.guidance import GroupGuidance, Marks
from nlg_server.evolution.population import first_population
from nlg_server.evolution.ranking import Ranking
from nlg_server.evolution.records import record_of
from nlg_server.evolution.shortlist import shortlist
from nlg_server.evolution.taste import DESIGNERS, Taste
from nlg_server.evolution.teaching import most_instructive
from nlg_server.evolution.variation import crossover, mutate
from nlg_server.planning.goals import Goal
from nlg_server.planning.phrasebook import Phrasebook
from nlg_server.planning.planner import Planner
from nlg_server.planning.state import Known, State
from nlg_server.service.bot import load_model

TASK, GROUP = "travel_form", 3
CONFIG = EvolutionConfig()
GENERATIONS, OUR_RATINGS, BATCH = 90, 90, 10


def travel_planner():
    config = load_config(Path(__file__).parent.parent / "config/nlg.yml")
    phrasebook = Phrasebook(config)
    return Planner(phrasebook.tasks[TASK], phrasebook, load_model(config, phrasebook))


PLANNER = travel_planner()


def state(known, new, asked):
    slots = tuple(Known(slot) for slot in VALUES if slot in known.split())
    return State(Goal(TASK, Intention.REQUEST, (asked,)), GROUP, slots, frozenset(new.split()))


STATES = [
    state("origin destination date", "date", "departure_time"),
    state("origin destination date", "origin destination date", "departure_time"),
    state("origin destination seat_class", "origin destination", "date"),
    state("origin date departure_time", "origin", "destination"),
]


def text_of(candidate):
    return candidate.label.format_map(VALUES)


@cache
def plain_text(tree, state):
    """What the tree says with no learned taste: its best prompt by the priors."""
    return text_of(PLANNER.candidates(state, [tree], wordings=1)[0])


def plain_score(trees, rater):
    return fmean(rater.true_score(plain_text(tree, state)) for tree in trees for state in STATES)


def plain_loop(trees, rater, random):
    """Rate every tree, breed, and repeat. The paper names no selection: this is a strong one."""
    curve = [plain_score(trees, rater)]
    for generation in range(GENERATIONS):
        texts = [plain_text(tree, random.choice(STATES)) for tree in trees]
        given = generation * len(trees)
        scores = [rater.rate(text, given + at, random) for at, text in enumerate(texts)]
        rated = list(zip(trees, scores, strict=True))

        def tournament(size=3, rated=rated):
            return max(random.sample(rated, size), key=lambda pair: pair[1])[0]

        trees = [tournament(len(rated))]
        while len(trees) < len(rated):
            child = tournament()
            if random.random() < CONFIG.crossover:
                child = crossover(child, tournament(), random)
            if random.random() < CONFIG.mutation:
                child = mutate(child, PLANNER.task, random)
            trees.append(child)
        curve.append(plain_score(trees, rater))
    return curve


def our_loop(trees, rater, random):
    """The true scores of what is served, and of the fittest tree worded as in the plain loop."""
    population, taste, judgements = first_population(PLANNER.task, GROUP, trees), Taste(), []
    served, fittest = [], []
    while True:
        guidance = GroupGuidance(population, taste, Marks())
        rankings = [
            Ranking(state, shortlist(PLANNER, state, population.trees, guidance, thorough=True))
            for state in STATES
        ]
        served.append(fmean(served_score(ranking, taste, rater) for ranking in rankings))
        fittest.append(plain_score(population.trees[:1], rater))
        if len(judgements) >= OUR_RATINGS:
            return served, fittest
        for item in most_instructive(rankings, taste, BATCH):
            (candidate,) = item.candidates
            prompt = record_of(candidate, item.state)
            score = rater.rate(text_of(candidate), len(judgements), random)
            expected = taste.expects(prompt, DESIGNERS)
            judgements.append(Judgement(prompt, score / 10, expected=expected))
        taste = fit(judgements, conversation_cap=inf)
        population = next_generation(population, Appraiser(PLANNER, STATES, taste), CONFIG, random)


def served_score(ranking, taste, rater):
    chances = zip(ranking.chances(taste), ranking.candidates, strict=True)
    return sum(chance * rater.true_score(text_of(each)) for chance, each in chances)


def ratings_needed(curve, target):
    """From which point on it stays at the target, give or take rounding."""
    short = [at for at, score in enumerate(curve) if score < target - 1e-9]
    return inf if len(curve) - 1 in short else BATCH * (max(short, default=-1) + 1)


def race(rater, seed):
    start = Random(seed)
    trees = [random_tree(PLANNER.task, start) for _ in range(CONFIG.population)]
    return plain_loop(trees, rater, Random(seed)), *our_loop(trees, rater, Random(seed))


def chart(curves):
    """A panel for each rater: median true score against ratings, on a log scale."""

    def x(ratings):
        return round(22 + 165 * log(1 + ratings / 10) / log(181))

    def y(score):
        return round(125 - 10 * score)

    def line(curve, step, colour):
        points = dict.fromkeys(f"{x(at * step)},{y(score)}" for at, score in enumerate(curve))
        return f'<polyline points="{" ".join(points)}" stroke="{colour}" stroke-width="2"/>'

    def text(left, top, words, anchor="middle", colour="#333"):
        return f'<text x="{left}" y="{top}" text-anchor="{anchor}" fill="{colour}">{words}</text>'

    panels = [
        text(105, 16, name)
        + f'<path d="M{x(0)} {y(10)}V{y(0)}H{x(1800)}M{x(90)} {y(10)}V{y(0)}" stroke="#bbb"/>'
        + "".join(text(x(ratings), 139, ratings) for ratings in (0, 90, 1800))
        + "".join(text(18, y(score) + 4, score, "end") for score in (0, 5, 10))
        + line(plain, CONFIG.population, "#b45309")
        + line(ours, BATCH, "#1d4ed8")
        for name, (plain, ours) in curves.items()
    ]
    panels.append(
        text(22, 55, "ours", "start", "#1d4ed8")
        + text(22, 73, "the paper's loop", "start", "#b45309")
        + text(22, 91, "true score against ratings", "start")
    )
    placed = (
        f'<g transform="translate({at % 4 * 205} {at // 4 * 150})">{panel}</g>\n'
        for at, panel in enumerate(panels)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 820 300" fill="none" font-size="11" '
        'font-family="sans-serif">\n<path d="M0 0H820V300H0z" fill="#fff"/>\n'
        f"{''.join(placed)}</svg>\n"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--svg", type=Path)
    options = parser.parse_args()
    print(
        "| Simulated rater | Start | Plain loop at 1,800 | Ours at 90 | Ratings needed "
        "| Seeds within 90 | Our fittest tree at 90 |\n" + "|---" * 7 + "|"
    )
    curves = {}
    for name, rater in RATERS.items():
        runs = [race(rater, options.first_seed + seed) for seed in range(options.seeds)]
        plain, served, fittest = (
            [median(scores) for scores in zip(*each, strict=True)]
            for each in zip(*runs, strict=True)
        )
        needed = [ratings_needed(ours, theirs[-1]) for theirs, ours, _ in runs]
        usual = f"{median(needed):g}" if median(needed) < inf else "over 90"
        print(
            f"| {name} | {plain[0]:.1f} | {plain[-1]:.1f} | {served[-1]:.1f} | {usual} "
            f"| {sum(each < inf for each in needed)} of {len(runs)} | {fittest[-1]:.1f} |",
            flush=True,
        )
        curves[name] = plain, served
    if options.svg:
        options.svg.write_text(chart(curves), encoding="utf-8")


if __name__ == "__main__":
    main()
