from itertools import islice

from emulator.mspacman.atari.model.ghosts import LONGEST_CHASE
from emulator.mspacman.builtin.state import NO_FRUIT, PLAYING, ROAMING
from gp.problems.mspacman.machines.atari_model import ModelMachine
from tests.gp.problems.mspacman.games import frames


def games(count, **settings):
    played = frames(machine_type=ModelMachine, machine="atari-model", lives=1000, **settings)
    return (game for game, _ in islice(played, count) if game["phase"] == PLAYING)


def test_a_late_levels_two_fruit_are_of_one_kind_which_chance_picks():
    fruit = {
        (int(game["level"]), int(game["fruit"]["last_entry"])): int(game["fruit"]["kind"])
        for game in games(20_000, start_level=9)
        if game["fruit"]["leg"] != NO_FRUIT
    }
    pairs = [(fruit[level, 50], kind) for (level, pills), kind in fruit.items() if pills == 100]
    assert len(set(pairs)) > 1 and all(first == second for first, second in pairs)


def test_ghosts_that_chase_her_all_scatter_on_one_frame():
    packs = 0
    for game in games(5000, start_level=9):
        ends = [
            game["frames"] + each["timer"]
            for each in game["ghosts"]
            if each["activity"] == ROAMING and each["timer"]
        ]
        assert all((end + 1) % LONGEST_CHASE == 0 for end in ends)
        packs += len(ends) > 2
    assert packs > 500
