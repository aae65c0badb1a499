import math
from functools import cache
from random import Random

import pytest

from emulator.arena import Move, Turn, step
from emulator.arena.equipment import Item, Weapon
from emulator.arena.senses import look
from farm.experiment.settings import problem_ref, read_experiment, settings_of
from farm.storage.programs import open_program
from gp import sexp
from gp.evolution.evaluate import in_process
from gp.evolution.generate import first_population
from gp.evolution.loop import Evolution
from gp.evolution.settings import Settings
from gp.interpreters.plain import PlainProgram
from gp.problem import ExtraPrimitives, Trial
from gp.problems.arena.problem import make_problem
from gp.trees.grammar import parse
from gp.trees.primitives import World
from tests.emulator.arena.test_arena import place, put, scene, started
from tests.places import ROOT


@cache
def problem(language="l2", **options):
    return make_problem({"language": language, **options})


def tree(text, language="l2"):
    return sexp.read(text, problem(language).language)


def value(text, bot, language="l2"):
    return PlainProgram(tree(text, language), problem(language).language).run(bot)


@pytest.mark.parametrize(("language", "actions", "functions"), [("l1", 10, 15), ("l2", 8, 14)])
def test_a_language_has_the_thesis_counts(language, actions, functions):
    words = problem(language).language
    grammar = words.productions["e-cfg"]
    assert (len(grammar["action"]), len(grammar["sensor"])) == (actions, 7)
    assert len(words.primitives) == functions + actions + 7 + 1


@pytest.mark.parametrize(
    ("text", "seen", "unseen"),
    [
        ("(health)", 100, 100),
        ("(armor)", 0, 0),
        ("(ammo)", 200 * 20 // 50, 80),
        ("(my-weapon)", 80, 80),
        ("(enemy-weapon)", 40, 0),
        ("(enemy-distance)", 50, 0),
        ("(face-enemy)", 200, 200),
        ("(shoot)", 0, 0),
        ("(prog-2 1 (wait 2))", 2, 2),
        ("(if-less-than 50 (enemy-distance) 1 2)", 2, 2),
        ("(if-less-than 49 (enemy-distance) 1 2)", 1, 2),
        ("(if-enemy-is-static 1 2)", 1, 2),
        ("(if-enemy-in-sight 1 2)", 1, 2),
    ],
)
def test_values(text, seen, unseen):
    assert [value(text, scene((x, 0), Weapon.SHOCK)[1]) for x in (700, -700)] == [seen, unseen]


def test_the_first_languages_face_enemy_tells_whether_it_is_seen():
    assert [value("(face-enemy)", scene((x, 0))[1], "l1") for x in (700, -700)] == [200, 0]


def test_the_last_order_holds_but_a_pickup_outranks_other_moves():
    text = """(prog-2 (prog-2 (turn-left) (strafe-left))
                      (if-armor-in-reach (move-backward) (prog-2 (turn-right) (move-forward))))"""
    match, bot, _ = scene()
    value(text, bot)
    assert (bot.orders.move, bot.orders.turn) == (Move.FORWARD, Turn.RIGHT)
    put(match, 3, Item.BODY_ARMOR, 80, 60)
    value(text, bot)
    step(match)
    assert (bot.x, bot.y) == pytest.approx((32, 24))


def test_strafe_relative_aims_for_a_point_in_the_enemys_frame():
    match, bot, enemy = scene()
    place(enemy, 500, 0, 90)
    look(match)
    assert value("(strafe-relative 50 110)", bot, "l1") == 110
    assert (bot.orders.goal_x, bot.orders.goal_y, bot.orders.turn) == pytest.approx(
        (540, -200, Turn.TO_ENEMY)
    )


def test_wait_keeps_the_orders_for_one_more_tick():
    decide = problem().as_function(tree("(if-less-than (health) 50 (shoot) (wait (turn-left)))"))
    _, bot, _ = scene()
    orders = []
    for health in (100, 10, 10):
        bot.health = health
        decide(bot)
        orders.append((bot.orders.turn, bot.orders.fire))
    assert orders == [(Turn.LEFT, 0), (Turn.LEFT, 0), (Turn.NONE, 1)]


@pytest.mark.parametrize(
    ("text", "cfg", "extended"),
    [
        ("(shoot)", False, False),
        ("(wait (shoot))", True, False),
        ("(prog-2 (wait (shoot)) (prog-2 (shoot) (turn-left)))", True, True),
        ("(prog-2 (shoot) (if-hit-wall (shoot) (shoot)))", True, False),
        ("(if-hit-wall (health) (shoot))", False, False),
        ("(if-less-than 3 (health) (shoot) (wait (if-hit-wall (shoot) (shoot))))", True, True),
        ("(if-less-than (ammo) (health) (shoot) (shoot))", True, True),
        ("(if-less-than 3 4 (shoot) (shoot))", True, False),
        ("(if-less-than (shoot) (health) (shoot) (shoot))", True, False),
        ("(if-less-than (ammo) 4 (health) (armor))", True, False),
    ],
)
def test_grammars(text, cfg, extended):
    roots = [problem().language.breeding_root(grammar) for grammar in ("cfg", "e-cfg")]
    assert [parse(tree(text), root) is not None for root in roots] == [cfg, extended]


def test_the_assessment_wants_a_bot_that_moves_and_shoots():
    texts = ["(turn-left)", "(shoot)", "(if-enemy-in-sight (shoot) (move-forward))"]
    assert [problem().assess(tree(text)) for text in texts] == [0, 1, 2]


@pytest.mark.parametrize("language", ["l1", "l2"])
def test_a_compiled_match_equals_one_stepped_with_the_plain_evaluator(language):
    arena = problem(language, map="small", match_seconds=8)
    trees = first_population(arena.language, Settings(population=24, grammar="cfg"), Random(1), [])
    for seed, pair in enumerate(zip(trees[::2], trees[1::2], strict=True)):
        match, programs = started(seed, 0, ticks=80), [PlainProgram(each, arena.language) for each in pair]
        while not match.over:
            for bot, program in zip(match.bots, programs, strict=True):
                if bot.orders.standing:
                    bot.orders.standing = False
                else:
                    bot.orders.move = bot.orders.turn = bot.orders.fire = 0
                    program.run(bot)
            step(match)
        played = [
            (each.counters["frags"], each.cases[0], each.marks)
            for each in arena.play(Trial(pair, seed, True))
        ]
        stepped = zip(match.bots, programs, strict=True)
        assert played == [(bot.tally.frags, bot.tally.damage, program.marks()) for bot, program in stepped]


def test_a_match_depends_on_nothing_before_it():
    arena = problem()
    trials = [Trial((one, two), 7, True) for one in arena.opponents for two in arena.opponents]
    assert list(map(arena.play, trials)) == list(map(arena.play, trials[::-1]))[::-1]


def test_a_frag_limit_lifts_the_time_limit():
    arena = problem(frag_limit=50)
    assert max(each.counters["frags"] for each in arena.play(Trial(tuple(arena.opponents[:2]), 1))) == 50


@pytest.mark.parametrize("map_name", ["small", "large"])
def test_a_bot_beats_its_own_copy_as_often_on_either_side(map_name):
    arena, decided = problem(map=map_name), 10_000
    stock = arena.opponents[arena.opponent_names.index("bot-stock")]
    leads = (arena.play(Trial((stock, stock), seed))[0].score for seed in range(10 * decided))
    wins = sum(lead > 0 for lead, _ in zip(filter(None, leads), range(decided), strict=False))
    assert abs(wins - decided / 2) < 3 * math.sqrt(decided) / 2


def experiment(name, **changes):
    values = read_experiment(ROOT / "examples" / "arena" / f"{name}.toml") | {"seed": 1} | changes
    arena = problem_ref(values).load()
    return Evolution(arena, settings_of(values, arena))


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("basic", {}),
        ("sr", {"ranking": "size"}),
        ("dr", {"ranking": "diversity"}),
        ("e-cfg", {"grammar": "e-cfg"}),
        ("epgo", {"guided": True}),
    ],
)
def test_the_defaults_are_the_basic_run_and_each_method_makes_one_change(name, change):
    evolution = experiment(name)
    assert evolution.settings == Settings.of({**problem().defaults, **change})
    trial = Trial(tuple(problem().opponents[:2]), 1)
    assert evolution.problem.play(trial) == problem().play(trial)


@pytest.mark.parametrize(
    ("name", "changes", "holds"),
    [("e-cfg", {}, True), ("islands", {}, False), ("islands", {"loose_grammar": False}, True)],
)
def test_crossover_breaks_a_loose_grammar_alone(name, changes, holds):
    evolution = experiment(name, population=70, assessment_pool=100, **changes)
    first = evolution.first_state()
    second, _ = evolution.advance(first, in_process(evolution.problem))
    root = evolution.problem.language.breeding_root(evolution.settings.grammar)
    assert [all(parse(each, root) for each in state.population) for state in (first, second)] == [True, holds]


def test_a_shipped_all_star_is_the_winner_that_its_header_names():
    evolution = experiment("basic", seed=0)
    state = evolution.first_state()
    for _ in range(25):
        state, generation = evolution.advance(state, in_process(evolution.problem))
    assert generation.winner == open_program("all-star-basic-25").tree(evolution.problem.language)


def test_an_added_primitive_is_given_its_bot():
    def wounded(bot: World) -> int:
        return 200 * (bot.health < 100)

    arena = make_problem({}, ExtraPrimitives([wounded], "test-wounded"))
    texts = ["(if-less-than 0 (wounded) (shoot) 0)", "(if-less-than (health) 100 (shoot) 0)"]
    added, shipped = (
        arena.play(Trial((sexp.read(text, arena.language), arena.opponents[0]), 1)) for text in texts
    )
    assert added == shipped
    assert added[0].cases[2] > 0 and not arena.notes
