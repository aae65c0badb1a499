import pytest

from emulator.mspacman.builtin.house import count_pill, release_by_pills
from emulator.mspacman.builtin.modes import start_fright
from emulator.mspacman.builtin.state import LEAVING, RETURNING, ROAMING, WAITING
from emulator.mspacman.maze import LEFT, RIGHT, UP
from emulator.mspacman.observation import BLINKY, INKY, PINKY, SUE
from tests.emulator.mspacman.builtin.scenes import (
    die,
    empty_stage,
    feed,
    frames_until,
    pixel,
    put_ghost,
    run,
    start,
)


def pills_at_release(game, pills):
    """Return, for each ghost that has left by then, how many of the pills had been eaten when it did."""
    released = {}
    for eaten in range(pills + 1):
        if eaten:
            count_pill(game)
        release_by_pills(game)
        for who in (PINKY, INKY, SUE):
            if game.ghosts[who].activity != WAITING:
                released.setdefault(who, eaten)
    return released


def trace(game, ghost, frames):
    path = []
    for _ in range(frames):
        run(game, 1)
        path.append(pixel(ghost))
    return path


def waiting(game):
    return [who for who in (PINKY, INKY, SUE) if game.ghosts[who].activity == WAITING]


@pytest.mark.parametrize(("level", "inky", "sue"), [(1, 30, 30 + 60), (2, 0, 50), (3, 0, 0), (5, 0, 0)])
def test_personal_counters_run_one_at_a_time(level, inky, sue):
    assert pills_at_release(start(level), 100) == {PINKY: 0, INKY: inky, SUE: sue}


@pytest.mark.parametrize(
    ("out", "counts"), [([], [0, 1, 0, 0]), ([PINKY], [0, 0, 1, 0]), ([INKY], [0, 0, 0, 1]), ([SUE], [0] * 4)]
)
def test_whom_a_pill_counts_for(out, counts):
    game = start()
    game.ghosts["activity"][out] = ROAMING
    count_pill(game)
    assert game.ghosts["pill_count"].tolist() == counts


@pytest.mark.parametrize(("level", "sue"), [(1, 32 + 60), (2, 32 + 50 - 10)])
def test_after_a_death_a_shared_counter_runs_until_32(level, sue):
    game = start(level)
    pills_at_release(game, 10)
    die(game)
    assert pills_at_release(game, 100) == {PINKY: 7, INKY: 17, SUE: sue}


def test_the_shared_counter_stays_in_force_if_sue_is_out_at_32():
    game = start(level=3)
    die(game)
    game.ghosts[SUE].activity = ROAMING
    pills_at_release(game, 40)
    game.ghosts["activity"][PINKY:] = WAITING
    assert pills_at_release(game, 100) == {}


@pytest.mark.parametrize(("level", "limit"), [(1, 240), (2, 240), (4, 240), (5, 180), (30, 180)])
def test_the_idle_timer_frees_one_ghost_at_a_time(level, limit):
    game = empty_stage(level)
    game.idle_frames = 0
    for queue in ([PINKY, INKY, SUE], [INKY, SUE], [SUE]):
        run(game, limit - 1)
        assert waiting(game) == queue
        run(game, 1)
        assert waiting(game) == queue[1:]
        put_ghost(game, queue[0], (111, 92), LEFT).patterns[:] = 0  # stands still, away from her


def test_a_pill_restarts_the_idle_timer():
    game = empty_stage()
    game.idle_frames = 200
    feed(game)
    assert frames_until(game, lambda: PINKY not in waiting(game)) == 240


def test_waiting_ghosts_bob_a_pixel_every_second_frame():
    game = start()
    heights = [*range(115, 111, -1), *range(113, 121), *range(119, 115, -1)]
    assert trace(game, game.ghosts[SUE], 33)[1:] == [(127, y) for y in heights for _ in range(2)]


@pytest.mark.parametrize(
    ("who", "sideways"), [(PINKY, []), (INKY, range(96, 112)), (SUE, range(126, 110, -1))]
)
def test_the_way_out(who, sideways):
    game = start(level=3)
    ghost = game.ghosts[who]
    path = [(x, 116) for x in sideways] + [(111, y) for y in range(115, 91, -1)]
    assert trace(game, ghost, 2 * len(path))[1::2] == path
    assert (ghost.activity, ghost.facing, ghost.heading) == (ROAMING, LEFT, UP)


@pytest.mark.parametrize(("must_reverse", "heading"), [(False, LEFT), (True, RIGHT)])
def test_a_pending_reversal_sends_a_ghost_right_from_the_first_centre(must_reverse, heading):
    game = start()
    pinky = game.ghosts[PINKY]
    pinky.must_reverse = must_reverse
    frames_until(game, lambda: pinky.x == 107)
    frames_until(game, lambda: pinky.x != 107)
    assert pinky.heading == heading


@pytest.mark.parametrize(
    ("who", "x", "frames", "activity"),
    [(BLINKY, 111, 15, LEAVING), (PINKY, 111, 15, WAITING), (INKY, 95, 23, WAITING), (SUE, 127, 23, WAITING)],
)
def test_eyes_go_to_their_place_and_revive_dangerous(who, x, frames, activity):
    game = empty_stage()
    start_fright(game)
    eyes = put_ghost(game, who, (109, 92), RIGHT, RETURNING)
    game.house_moves = True  # so that the house rests in the frame of the revival
    assert frames_until(game, lambda: not eyes.frightened) == frames
    assert (pixel(eyes), eyes.activity) == ((x, 120), activity)
    assert game.fright_ticks > 0
