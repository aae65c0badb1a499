from collections import deque
from itertools import islice, pairwise
from statistics import fmean

import numpy as np
import pytest

import gp
from emulator.mspacman.builtin.state import DYING, LEVEL_CLEARED, NO_FRUIT, PLAYING, ROAMING
from emulator.mspacman.maze import NO_NODE, PILL, SUPER_PILL
from gp import sexp
from gp.problems.mspacman.machines.atari_model import ModelMachine
from gp.problems.mspacman.planner.inputs import INPUTS
from gp.problems.mspacman.planner.language import AGENT
from tests.gp.problems.mspacman.games import GREEDY, frames, play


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


def junction_ahead(maze, node, heading):
    for tiles in range(100):
        exits = [way for way in range(4) if maze["neighbour"][node, way] != NO_NODE and way != heading ^ 2]
        if len(exits) > 1:
            return node, tiles
        node, heading = int(maze["neighbour"][node, exits[0]]), exits[0]


def expected(memory):
    game, start = memory.position, memory.start
    maze, her = game["maze"], game["player"]
    away = distances(maze, int(her["node"]))
    out = [each for each in game["ghosts"] if each["activity"] == ROAMING]
    prey = [away[each["node"]] for each in out if each["frightened"]]
    ways = [distances(maze, int(each["node"]), int(each["facing"])) for each in out if not each["frightened"]]
    arrivals = sorted([each[her["node"]] for each in ways] + [50, 50])
    junction, tiles = junction_ahead(maze, int(her["node"]), int(her["facing"]))
    pills, super_pills = (
        [away[node] for node in np.flatnonzero(game["pills"] == kind)] for kind in (PILL, SUPER_PILL)
    )
    eaten = {
        name: game["counts"][name] - start["counts"][name]
        for name in ("pills", "super_pills", "ghosts", "fruit")
    }
    fruit = game["fruit"]
    fruit_node = maze["node"][fruit["centre_y"] // 8, fruit["centre_x"] // 8]
    apart = [distances(maze, int(one["node"]))[two["node"]] for n, one in enumerate(out) for two in out[:n]]
    return {
        **{f"{name}_eaten": count for name, count in eaten.items()},
        "points": (game["score"] - start["score"]) / 100,
        "fright_spent": eaten["super_pills"] * {1: 6, 2: 5}[game["level"]],
        "is_cleared": game["phase"] == LEVEL_CLEARED,
        "pill_distance": min(pills) if pills else min([*super_pills, 50]) * bool(super_pills),
        "super_pill_distance": min([*super_pills, 50]),
        "fruit_distance": 255 if fruit["leg"] == NO_FRUIT else away.get(fruit_node, 255),
        "prey_distance": min([*prey, 255]),
        "prey_slack": sum(max(0, game["fright_ticks"] / 13 - each) for each in prey) / 10,
        "ghost_distance": min(12, arrivals[0]),
        "second_ghost_distance": min(24, arrivals[1]),
        "junction_lead": np.clip(min([50, *(each[junction] for each in ways)]) - tiles, -3, 3),
        "ghost_spread": fmean(apart or [0]),
        "idle_seconds": game["frames_since_pill"] / 60,
    }, sum(10 / (1 + min(50, each) ** 2) for each in arrivals[:-2] + [50] * (4 - len(ways)))


def test_every_input_is_the_measurement_that_it_says():
    """The search is one move deep, so that the way to a position is that move."""
    varied = set()
    for game, machine in frames(max_levels=2, search_depth=1, sticky=0.25, lives=50):
        memory = machine.memory
        if (
            game["phase"] != PLAYING
            or memory.start["clock"] != game["clock"] + 2
            or memory.position["phase"] == DYING
        ):
            continue
        memory.search["move"]["totals"], kept = 0, memory.search["move"]["totals"].copy()
        if memory.search["played"] == 1:
            wanted, exposure = expected(memory)
            has_reversed = memory.move["stick"] == memory.start["player"]["facing"] ^ 2
            foods = {"pill": "pills_eaten", "fruit": "fruit_eaten", "prey": "ghosts_eaten"}
            for (food, eaten), was in zip(
                foods.items(), memory.search["moves"][0, 0]["distances"], strict=True
            ):
                now = wanted[f"{food}_distance"] * (not wanted[eaten])
                wanted[f"{food}_approach"] = (was - now) * (255 not in (was, now))
            del wanted["fruit_distance"], wanted["prey_distance"]
            wanted |= {"exposure": exposure, "reversals": has_reversed}
            found = {name: value(name.replace("_", "-"), memory) for name in [*wanted, "slips"]}
            assert {name: found[name] for name in wanted} == pytest.approx(
                {name: float(each) for name, each in wanted.items()}
            )
            assert (0 < found["slips"] <= 25) == (memory.move["stick"] != memory.start["player"]["facing"])
            varied |= {name for name in found if found[name] not in (0, 50)}
        memory.search["move"]["totals"] = kept
    # The last move tried is a reversal, which seldom eats anything.
    memory.start["counts"], memory.position["counts"] = (9, 1, 1, 1, 0), (9, 3, 4, 5, 0)
    memory.position["phase"] = LEVEL_CLEARED
    rare = {"super_pills_eaten": 2, "fright_spent": 10, "ghosts_eaten": 3, "fruit_eaten": 4, "is_cleared": 1}
    assert {name: value(name.replace("_", "-"), memory) for name in rare} == rare
    assert {each.__name__ for each in INPUTS} == varied | set(rare)


def test_on_the_cartridge_risk_begins_where_safe_moves_end():
    seen = set()
    for _, machine in islice(
        frames(machine_type=ModelMachine, machine="atari-model", search_depth=1), 5, 3000, 6
    ):
        memory = machine.memory
        memory.search["move"]["totals"] = 0
        seen.add((value("risk", memory) > 0, value("safe-moves", memory)))
    assert seen == {(False, 1), (True, 0)}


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
    sizes = [(1, 4), (2, 12), (6, 32)]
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
