import math
import random
from collections import Counter
from itertools import pairwise

import pytest

import gp
from gp import sexp
from gp.analysis.scoring import Score, score
from gp.errors import UserError
from gp.evolution.contest import Referee, cup, race
from gp.evolution.evaluate import in_process
from gp.evolution.settings import Settings
from tests.farm.problems.toy import problem

NUMBERS = [gp.arithmetic.ADD, gp.arithmetic.SUBTRACT, gp.constants(float, -2, 2)]
BIGGEST = gp.define(NUMBERS, lambda program: program(), population=40, generations=6, keep_populations=True)
DUEL = gp.define(
    NUMBERS, lambda one, two: (one() - two(), two() - one()), opponents=["1", "3"], validation_games=2
)


def numbers(texts, of=BIGGEST):
    return [sexp.read(str(text), of.language) for text in texts]


def test_evolution_finds_the_answer_and_gives_it_back_as_a_function():
    evolved = gp.evolve(problem, population=200, generations=30, validation_games=5, target=99.9999)
    assert evolved.champion(3.0) == pytest.approx(12)
    assert len(evolved.history) < 30
    assert str(evolved.champion) in repr(evolved)


def test_a_seed_repeats_a_run_and_the_callers_generator_is_left_alone():
    before = random.getstate()
    one, same, other = (gp.evolve(problem, seed=seed).history for seed in (7, 7, 8))
    assert one == same != other
    assert random.getstate() == before


def test_seed_programs_join_the_first_generation():
    assert (
        str(gp.evolve(problem, generations=1, seed_programs=["(+ (* x x) x)"]).champion)
        == "(+ (* (x) (x)) (x))"
    )
    with pytest.raises(UserError, match="seed program 1 does not keep to"):
        gp.evolve(problem, seed_programs=["(* x x)"], drop=["*"])


def test_seeds_are_shared_within_a_generation_and_never_across_purposes():
    batches = []

    def evaluate(trials):
        batches.append(trials)
        return in_process(problem)(trials)

    champion = gp.evolve(problem, evaluate, generations=3, games=2, validation_games=3, islands=2).champion
    score(champion.tree, problem, 1, 4, evaluate)
    seeds = [frozenset(trial.seed for trial in batch) for batch in batches]
    assert Counter(map(len, set(seeds))) == {2: 3, 3: 1, 4: 1}
    assert len(frozenset().union(*seeds)) == 2 * 3 + 3 + 4


def test_racing_spends_games_on_the_best_and_equal_trees_play_once():
    settings = Settings(race_rounds=2, race_share=0.5, race_games=3)
    (entrants,) = Referee(in_process(BIGGEST), BIGGEST).hold(
        [race(numbers("012345677"), 0, 1, BIGGEST, settings)]
    )
    assert [len(each.outcomes) for each in entrants] == [1, 1, 1, 1, 4, 4, 7, 7, 7]


@pytest.mark.parametrize(("game", "games_a_match"), [(DUEL, 1), (BIGGEST, 2)])
@pytest.mark.parametrize(("size", "rounds"), [(8, {0: 4, 1: 2, 2: 1, 3: 1}), (5, {0: 2, 1: 1, 2: 1, 3: 1})])
def test_a_cup_takes_one_match_for_each_loser(game, games_a_match, size, rounds):
    referee = Referee(in_process(game), game)
    (entrants,) = referee.hold([cup(numbers(range(size), game), 0, 1, game, Settings())])
    assert Counter(each.merit for each in entrants) == rounds
    assert entrants[-1].merit == 3
    assert referee.games == (size - 1) * games_a_match


def test_a_cups_best_is_its_winner_against_the_fixed_team():
    evolved = gp.evolve(DUEL, contest="cup", population=32, generations=5)
    assert [each.best for each in evolved.history] == pytest.approx(
        [gp.Program(each.winner, DUEL)() - 2 for each in evolved.history]
    )


@pytest.mark.parametrize("minimise", [False, True])
def test_scores_that_are_no_numbers_rank_last(minimise):
    def trial(program):
        return {0: math.nan, 1: math.inf, 2: -math.inf}.get(program(), program())

    odd = gp.define(NUMBERS, trial, minimise=minimise)
    (first,) = gp.evolve(odd, population=5, generations=1, seed_programs=list("01234")).history
    assert (first.best, first.mean) == (3 if minimise else 4, 3.5)


@pytest.mark.parametrize(("interval", "moved"), [(0, False), (1, True)])
def test_islands_breed_apart_but_for_migrants_on_a_ring(interval, moved):
    before, after = gp.evolve(BIGGEST, islands=4, generations=2, migration_interval=interval).history
    crossings = {
        (before.population[place].island, each.island) for each in after.population for place in each.parents
    }
    assert crossings - {(island, island) for island in range(4)} == (
        {(0, 1), (1, 2), (2, 3), (3, 0)} if moved else set()
    )
    assert [census.best for census in before.islands] == [
        max(each.score for each in before.population if each.island == island) for island in range(4)
    ]


def test_assessment_picks_the_first_generation_from_a_pool():
    def first(of, **settings):
        return [
            each.score
            for each in gp.evolve(of, population=20, generations=1, keep_populations=True, **settings)
            .history[0]
            .population
        ]

    assert min(first(BIGGEST, assessment_pool=400)) > 1 > min(first(BIGGEST))
    choosy = gp.define(NUMBERS, lambda program: program(), assess=lambda program: program() < 0)
    assert max(first(choosy, assessment_pool=100)) < 0


@pytest.mark.parametrize("gentle", [True, False])
def test_non_destructive_crossover_never_loses_ground(gentle):
    history = gp.evolve(
        BIGGEST, non_destructive=gentle, crossover_rate=1, mutation_rate=0, constant_rate=0
    ).history
    falls = [
        each.score < before.population[each.parents[0]].score
        for before, after in pairwise(history)
        for each in after.population
    ]
    assert any(falls) != gentle


def test_the_pareto_front_is_kept():
    front = gp.evolve(BIGGEST, pareto=True, generations=10).front
    sizes, scores = [len(program.tree) for _, program in front], [score for score, _ in front]
    assert (
        len(front) > 3
        and sizes == sorted(set(sizes), reverse=True)
        and scores == sorted(set(scores), reverse=True)
    )
    assert [program() for _, program in front] == scores


def test_statistics_count_variety_executed_nodes_and_primitives():
    lazy = gp.define([*NUMBERS, gp.if_form(float), gp.arithmetic.LESS], lambda program: program())
    programs = ["(if (< 1 2) 3 (+ 4 5))", "6", "6", "6"]
    (first,) = gp.evolve(lazy, population=4, generations=1, seed_programs=programs).history
    assert (first.mean_size, first.effective_size, first.variety) == (11 / 4, 8 / 4, 2 / 4)
    assert first.islands[0].uses == {"if": 1, "<": 1, "+": 1, "constant": 8}


def test_named_trees_are_attributes_and_evolve_together():
    def trial(program):
        return abs(program.near(1.0) - 3) + abs(program.far(1.0) + 5)

    two = gp.define(NUMBERS, trial, returns={"near": float, "far": float}, inputs={"x": float}, minimise=True)
    champion = gp.evolve(two, generations=30, target=0.05).champion
    assert (champion.near(1.0), champion.far(1.0)) == pytest.approx((3, -5), abs=0.05)
    assert str(gp.Program(str(champion), two)) == str(champion)


def test_users_can_replace_selection_and_operators_and_watch_each_generation():
    def always_the_best(ranked, settings, rng):
        return lambda: ranked[0]

    def doubled(parent):
        return sexp.read(f"(+ {sexp.write(parent.tree)} {sexp.write(parent.tree)})", BIGGEST.language)

    evolved = gp.evolve(
        BIGGEST,
        population=4,
        seed_programs=["1"] * 4,
        selection=always_the_best,
        mutation=doubled,
        crossover=lambda mother, father: (doubled(mother), doubled(father)),
        constant_rate=0,
        mutation_rate=0.4,
        statistics={"worst": lambda ranked: ranked[-1].score},
        on_generation=lambda generation: generation.best >= 8,
    )
    assert [(each.best, each.islands[0].own["worst"]) for each in evolved.history] == [
        (1, 1),
        (2, 1),
        (4, 2),
        (8, 4),
    ]
    with pytest.raises(UserError, match="your operator made a faulty tree"):
        gp.evolve(BIGGEST, mutation=lambda parent: parent.tree + parent.tree)


@pytest.mark.parametrize(("games", "t"), [(2, 12.706), (6, 2.571), (10, 2.262), (100, 1.984)])
def test_the_interval_is_students(games, t):
    margin = t / (games - 1) ** 0.5
    assert Score([-1, 1] * (games // 2), 0, {}).interval == pytest.approx((-margin, margin), rel=1e-3)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"crossover_rate": 1.5}, "crossover-rate must be from 0 to 1, not 1.5"),
        ({"elitism_rate": float("nan")}, "elitism-rate must be a number"),
        ({"mutation_rate": 0.9}, "add up to 1.6"),
        ({"population": 2.5}, "population must be a whole number"),
        ({"population": True}, "population must be a whole number"),
        ({"population": 1_000_001}, "from 2 to 1,000,000"),
        ({"populaton": 5}, "did you mean 'population'"),
        ({"selection": "turnament"}, "did you mean 'tournament'"),
        ({"islands": 200}, "too small for these islands"),
    ],
)
def test_bad_settings_are_named(values, message):
    with pytest.raises(UserError, match=message):
        Settings.of(values)
