import numpy as np
import pytest

from emulator.mspacman.builtin import GAME, in_play, new_game, step
from emulator.mspacman.builtin.modes import start_fright
from emulator.mspacman.builtin.state import DYING, LEVEL_CLEARED
from emulator.mspacman.maze import DOWN, LEFT, NO_DIRECTION, PILL, RIGHT
from emulator.mspacman.mazes import MAZES
from emulator.mspacman.observation import BLINKY, INKY
from emulator.records import blank
from tests.emulator.mspacman.builtin.random_play import played
from tests.emulator.mspacman.builtin.scenes import (
    die,
    empty_stage,
    feed,
    frames_until,
    pixel,
    put_ghost,
    put_player,
    run,
    start,
    wait_out_pause,
)


def fresh(seed):
    game = blank(GAME)
    new_game(game, seed)
    return game


@pytest.mark.parametrize(("stick", "score"), [(NO_DIRECTION, 120), (LEFT, 120), (RIGHT, 120), (DOWN, 40)])
@pytest.mark.parametrize("seed", [0, 1, 2**63 - 1])
def test_holding_the_stick(stick, score, seed):
    game = fresh(seed)
    frames_until(game, lambda: game.over, stick, limit=20_000)
    assert (game.score, game.level, game.lives) == (score, 1, 0)


def test_ready_lasts_115_to_120_frames_and_a_death_220():
    pauses = set()
    for delay in range(6):
        game = empty_stage()
        run(game, delay)
        put_ghost(game, BLINKY, pixel(game.player), LEFT)
        run(game, 1)
        assert frames_until(game, lambda game=game: game.phase != DYING) == 220
        pauses.add(wait_out_pause(game))
    assert pauses == set(range(115, 121))


def test_only_frames_of_play_are_counted():
    game = fresh(0)
    frames = since_pill = 0
    while not game.over:
        playing, score = in_play(game), game.score
        step(game, NO_DIRECTION)
        frames += playing
        since_pill = 0 if game.score > score else since_pill + playing
        assert (game.frames, game.frames_since_pill) == (frames, since_pill)
    assert game.clock >= frames + 3 * (115 + 220)


def test_three_lives_and_then_nothing_moves():
    game = start()
    for lives in (2, 1, 0):
        assert not game.over
        die(game)
        assert game.lives == lives
    before = game.copy()
    run(game, 10, LEFT)
    assert (game.over, in_play(game), game == before) == (True, False, True)


def test_one_extra_life_at_10000_points():
    game = empty_stage()
    lives = []
    for game.score in (9980, 9990, 19_990):
        feed(game)
        lives.append(game.lives)
    assert lives == [3, 4, 4]


def test_a_death_resets_the_actors_and_keeps_pills_and_personal_counters():
    game, new = start(), start()
    run(game, 101)
    start_fright(game)
    pills = game.pills.copy()
    die(game)
    assert np.array_equal(game.pills, pills)
    assert game.ghosts[INKY].pill_count == game.pills_eaten > 0
    new.ghosts[INKY].pill_count = game.pills_eaten
    assert game.player == new.player
    assert np.array_equal(game.ghosts, new.ghosts)
    assert (game.mode_frames, game.scatter, game.fright_ticks) == (0, True, 0)


def test_the_last_pill_brings_the_next_level():
    game = start()
    die(game)
    for level, maze in zip(range(2, 16), [1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 3, 3], strict=True):
        game.pills_left, game.fruit.last_entry, game.ghosts[INKY].pill_count = 1, 176, 5
        feed(game)
        assert not in_play(game)
        wait_out_pause(game)
        assert (game.level, game.lives, game.maze) == (level, 2, MAZES[maze - 1])
        assert game.pills_left == np.count_nonzero(game.pills) == (224, 244, 242, 238)[maze - 1]
        assert (game.pills_eaten, game.fruit.last_entry, game.ghosts[INKY].pill_count) == (0, 0, 0)
        assert (pixel(game.player), game.uses_shared_count) == ((111, 188), False)


def test_a_ghost_on_the_last_pill_is_too_late():
    game = empty_stage()
    put_player(game, (104, 188), LEFT)
    game.player.patterns[:] = 0xFFFFFFFF
    game.pills[put_ghost(game, BLINKY, (100, 188), RIGHT).node] = PILL
    game.pills_left = 1
    run(game, 1)
    assert game.phase == LEVEL_CLEARED
    wait_out_pause(game)
    assert (game.level, game.lives) == (2, 3)


@pytest.mark.parametrize("level", [1, 2, 3, 5, 6, 10, 17, 21])
def test_random_play_keeps_the_invariants_and_ends(level):
    for seed in range(100):
        game = played(start(level, seed), seed)
        assert game.over
        assert game.pills_left == np.count_nonzero(game.pills)


@pytest.mark.parametrize("level", [1, 9, 20])
def test_random_play_with_lives_to_spare_keeps_the_invariants_from_level_to_level(level):
    game = start(level)
    game.lives = 10**6
    assert played(game, frames=10_000_000).level >= level + 2


def test_a_seed_repeats_and_seeds_differ():
    assert played(fresh(7)) == played(fresh(7))
    assert len({played(fresh(seed)).frames for seed in range(20)}) > 10


def test_a_copy_is_a_snapshot():
    game = played(fresh(7), frames=500)
    snapshot = game.copy()
    assert played(game) != snapshot
    assert played(snapshot) == game


@pytest.mark.parametrize("filling", [b"\x01", b"\xff"])
def test_a_reused_record_equals_a_fresh_one(filling):
    game = np.frombuffer(bytearray(filling * GAME.itemsize), GAME)[0]
    new_game(game, 3)
    assert game == fresh(3)
    new_game(played(game), 4)
    assert game == fresh(4)
