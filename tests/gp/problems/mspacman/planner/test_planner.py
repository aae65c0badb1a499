from collections import deque
from itertools import islice, pairwise
from statistics import fmean

import numpy as np
import pytest

import gp
from emulator.mspacman.atari.model.motion import put_in_lane
from emulator.mspacman.builtin.state import DYING, LEAVING, LEVEL_CLEARED, NO_FRUIT, PLAYING, ROAMING
from emulator.mspacman.maze import NO_NODE, PILL, RIGHT, SUPER_PILL
from gp import sexp
from gp.problems.mspacman.machines.atari_model import ModelMachine
from gp.problems.mspacman.planner.inputs import INPUTS
from gp.problems.mspacman.planner.language import AGENT
from tests.gp.problems.mspacman.games import GREEDY, frames, play

ONE_MOVE_ON_THE_MODEL = {"machine": "atari-model", "search_depth": 1, "lives": 50}


def value(name, memory):
    return AGENT.compiled.bound(sexp.read(name, AGENT.language), AGENT.compiled.interpreter)(memory)


def distances(maze, node, heading=None):
    """With a heading, for one who came that way and never reverses."""
    found, waiting, seen = {}, deque([(node, heading, 0)]), set()
    while waiting:
        node, came, steps = waiting.popleft()
        found.setdefault(node, steps)
        for way, beyond in enumerate(maze["neighbour"][node].tolist()):
            if beyond != NO_NODE and (heading is None or way != came ^ 2) and (beyond, way) not in seen:
                seen.add((beyond, way))
                waiting.append((beyond, way, steps + 1))
    return found


def food_distances(game, maze):
    away = distances(maze, int(game["player"]["node"]))
    pills, super_pills = (
        [away[node] for node in np.flatnonzero(game["pills"] == kind)] for kind in (PILL, SUPER_PILL)
    )
    fruit = game["fruit"]
    fruit_node = maze["node"][fruit["centre_y"] // 8, fruit["centre_x"] // 8]
    prey = [each for each in game["ghosts"] if each["activity"] == ROAMING and each["frightened"]]
    return {
        "pill": min(pills or super_pills or [0]),
        "super_pill": min(super_pills, default=None),
        "fruit": None if fruit["leg"] == NO_FRUIT else away.get(fruit_node),
        "prey": min((away[each["node"]] for each in prey), default=None),
    }


def tiles_that_are_hers(game, away):
    maze, her, threats = game["maze"], int(game["player"]["node"]), []
    for ghost in game["ghosts"]:
        if ghost["activity"] in (ROAMING, LEAVING):
            node = int(ghost["node"] if ghost["activity"] == ROAMING else maze["door"])
            onward, either_way = distances(maze, node, int(ghost["facing"])), distances(maze, node)
            tiles = onward if ghost["activity"] == ROAMING and onward[her] > either_way[her] else either_way
            threats.append((tiles, ghost["frightened"] * game["fright_ticks"] // 13))
    return sum(
        far + 1 < min([50, *(max(tiles.get(node, 50), harmless) for tiles, harmless in threats)])
        for node, far in away.items()
    )


def expected(memory):
    game, start = memory.position, memory.start
    maze, her = game["maze"], game["player"]
    away = distances(maze, int(her["node"]))
    out = [each for each in game["ghosts"] if each["activity"] == ROAMING]
    ways = [distances(maze, int(each["node"]), int(each["facing"])) for each in out if not each["frightened"]]
    arrivals = sorted([min(50, each[her["node"]]) for each in ways] + [50] * (4 - len(ways)))
    counts = {"pill": "pills", "super_pill": "super_pills", "fruit": "fruit", "prey": "ghosts"}
    eaten = {food: game["counts"][name] - start["counts"][name] for food, name in counts.items()}
    was, now = food_distances(start, maze), food_distances(game, maze)
    now |= {food: 0 for food in eaten if eaten[food]}
    fresh = [
        away[ghost["node"]]
        for ghost, before in zip(game["ghosts"], start["ghosts"], strict=True)
        if ghost["activity"] == ROAMING and ghost["frightened"] and not before["frightened"]
    ]
    run = game["fright_ticks"] / 13
    apart = [distances(maze, int(one["node"]))[two["node"]] for n, one in enumerate(out) for two in out[:n]]
    return {
        **{
            f"{food}_approach": 0 if None in (was[food], now[food]) else was[food] - now[food] for food in was
        },
        "points": (game["score"] - start["score"]) / 100,
        "pills_eaten": eaten["pill"],
        "ghosts_eaten": eaten["prey"],
        "fright_spent": eaten["super_pill"] * {1: 6, 2: 5}[game["level"]],
        "prey_distance": eaten["super_pill"] * sum(min(run, each) for each in [*fresh, *[run] * 4][:4]) / 10,
        "reversal": memory.move["stick"] == start["player"]["facing"] ^ 2,
        "is_cleared": 0,
        "exposure": sum(30 / (1 + each**2) for each in arrivals),
        "ghost_distance": min(6, arrivals[0]) / 3,
        "second_ghost_distance": min(12, arrivals[1]) / 4,
        "ghost_spread": fmean(apart or [0]) / 10,
        "room": min(40, tiles_that_are_hers(game, away)) / 10,
        "idle_time": game["frames_since_pill"] / 600,
        "is_frightless": 0,
    }


def test_every_input_is_the_measurement_that_it_says():
    """The search is one move deep, so that the last position tried is one move from `start`."""
    varied = set()
    for game, machine in frames(max_levels=2, search_depth=1, sticky=0.25, lives=50):
        memory = machine.memory
        is_fresh = game["phase"] == PLAYING and memory.start["clock"] == game["clock"] + 2
        if is_fresh and memory.position["phase"] not in (DYING, LEVEL_CLEARED):
            wanted = expected(memory)
            found = {name: value(name.replace("_", "-"), memory) for name in [*wanted, "slip"]}
            assert {name: found[name] for name in wanted} == pytest.approx(
                {name: float(each) for name, each in wanted.items()}
            )
            assert (0 < found["slip"] <= 2.5) == (memory.move["stick"] != memory.start["player"]["facing"])
            varied |= {name for name in found if found[name]}
    # The last move tried is a reversal, which seldom eats anything.
    memory.gains["eaten"], memory.gains["prey_distance"] = (3, 1, 0, 2), 15
    memory.position["phase"] = LEVEL_CLEARED
    rare = {"fright_spent": 5, "ghosts_eaten": 2, "prey_distance": 1.5, "is_cleared": 1, "room": 4}
    assert {name: value(name.replace("_", "-"), memory) for name in rare} == rare
    assert {each.__name__ for each in INPUTS} == varied | set(rare) | {"is_frightless"}


@pytest.mark.parametrize(("level", "is_frightless"), [(9, 0), (17, 1), (18, 0), (21, 1)])
def test_a_level_tells_whether_ghosts_can_be_hunted(level, is_frightless):
    _, machine = next(islice(frames(start_level=level), 200, None))
    assert value("is-frightless", machine.memory) == is_frightless


def test_a_super_pill_is_worth_more_with_ghosts_near():
    hunter = f"(+ {GREEDY} (* 10 prey-approach) (* 22 fright-spent) (* -10 prey-distance))"
    greedy, patient = (play(text, max_levels=4, lives=50).counters["ghosts"] for text in (GREEDY, hunter))
    assert patient > 1.3 * greedy


def test_on_the_cartridge_there_is_risk_only_where_a_ghost_could_be():
    seen = set()
    for _, machine in islice(frames(machine_type=ModelMachine, **ONE_MOVE_ON_THE_MODEL), 5, 3000, 6):
        memory = machine.memory
        maze, her = memory.position["maze"], int(memory.position["player"]["node"])
        out = [each for each in memory.start["ghosts"] if each["activity"] == ROAMING]
        nearest = min(
            (distances(maze, int(each["node"]), int(each["facing"]))[her] for each in out), default=50
        )
        if all(each["activity"] != LEAVING and not each["frightened"] for each in memory.start["ghosts"]):
            assert (value("risk", memory) > 0) == (nearest <= 3)  # 12 frames, and a touch
            seen.add(nearest <= 3)
    assert seen == {False, True}


def test_on_the_cartridge_she_turns_back_all_over_the_maze():
    games = islice(frames(machine_type=ModelMachine, machine="atari-model", lives=50), 8000)
    turns = [
        int(game["player"]["x"])
        for game, machine in games
        if machine.state.game["player"]["facing"] == game["player"]["facing"] ^ 2 and game["phase"] == PLAYING
    ]
    assert min(turns) < 60 and max(turns) > 260


def test_on_the_cartridge_she_runs_on_with_a_ghost_at_her_heels():
    """Were it as far ahead of its picture as it might be, it would have caught her."""
    played = frames(machine_type=ModelMachine, machine="atari-model", sticky=0)
    for _, machine in islice(played, 20):  # they are held there until she has seen it and answered
        game = machine.state.game
        for actor, x in ((game["player"], 100), (game["ghosts"][0], 87)):
            put_in_lane(game["maze"], actor, x, 212, RIGHT)
    assert machine.state.wanted == RIGHT and game["phase"] == PLAYING


@pytest.mark.parametrize("lag", [0, 2, 7])
def test_where_chance_has_no_part_she_ends_each_move_where_she_planned_to(lag):
    planned, checked = {}, 0
    for game, machine in frames(start_level=21, max_levels=1, lag=lag):
        move = machine.memory.search["move"]
        planned[int(move["until"])] = int(move["x"]), int(move["y"])
        if game["clock"] in planned and not game["scatter"] and game["fruit"]["leg"] == NO_FRUIT:
            checked += planned[game["clock"]] == (game["player"]["x"], game["player"]["y"])
    assert checked > 50


def test_a_larger_search_loses_fewer_lives():
    sizes = [(1, 4), (2, 12), (3, 32)]
    hard = {"start_level": 21, "max_levels": 30, "lives": 1000}
    deaths = [
        play(search_width=width, search_depth=depth, **hard).counters["deaths"] for width, depth in sizes
    ]
    assert all(more > fewer for more, fewer in pairwise(deaths)) and deaths[-1] <= 2


def test_a_tree_that_gives_no_number_still_plays():
    assert play("(- (* 1e308 1e308) (* 1e308 1e308))").score == play("0").score


def test_a_users_input_steers_the_search(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import gp\n\ndef row(memory: gp.World) -> float:\n    return memory.position.player.y / 8\n\n"
        "problem = gp.extend('mspacman', [row], language='planner')"
    )
    problem = gp.load(tmp_path / "mine.py", max_levels=1)
    assert not problem.notes
    plain, low = (gp.score(text, problem, games=1) for text in (GREEDY, f"(+ {GREEDY} (* 1000 row))"))
    assert (plain.counters["levels"], low.counters["levels"], low.counters["idle"]) == (1, 0, 1)
