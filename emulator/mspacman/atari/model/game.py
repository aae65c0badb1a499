"""The course of a game on the model, and what its screen would show."""

import numpy as np
from numba import njit

from emulator.mspacman.atari.model.fruit import choose_fruit, run_fruit
from emulator.mspacman.atari.model.ghosts import frighten, move_ghosts, reset_ghosts, run_timers
from emulator.mspacman.atari.model.mazes import MAZES
from emulator.mspacman.atari.model.motion import (
    WIDTH,
    advance,
    gap,
    is_at_centre,
    is_open,
    patterns,
    put_in_lane,
)
from emulator.mspacman.atari.picture import LEAD
from emulator.mspacman.builtin.counting import (
    award_extra_life,
    count_ghost,
    count_level_or_death,
    reset_game,
    set_out,
    take_pill,
)
from emulator.mspacman.builtin.fruit import FRUIT_POINTS
from emulator.mspacman.builtin.motion import DELTA_X, DELTA_Y, TICKS_PER_FRAME, is_due_to_step
from emulator.mspacman.builtin.state import (
    DYING,
    LEVEL_CLEARED,
    NO_FRUIT,
    PLAYING,
    RETURNING,
    ROAMING,
)
from emulator.mspacman.maze import LEFT, NO_PILL, RIGHT, SUPER_PILL, UP, reverse
from emulator.mspacman.observation import ABSENT, BLUE, EYES, FLASHING, GHOSTS, NORMAL
from emulator.records import Record, copy_record

START_X, START_Y = 155, 132
HER_PATTERNS = np.array(patterns(1.4, 1.26), np.uint32)
EATING_TICKS = 4
REACH = 8  # pixels, within which she and a ghost touch
PAUSE_FRAMES = 250  # after a level, or a death
FLASHING_FRAMES = 88
FLICKER_FRAMES = 4  # the ghosts take turns to be drawn


@njit
def fright_frames(level: int) -> int:
    return max(552 - 64 * level, 56)


@njit
def new_game(game: Record, seed: int, level: int, lives: int, last_level: int) -> None:
    reset_game(game, seed, level, lives, last_level)
    _start_level(game)


@njit(forceinline=True)
def step(game: Record, stick: int) -> None:
    """Run one frame, of play or of a pause."""
    game.clock += 1
    if game.phase == PLAYING:
        game.frames += 1
        game.frames_since_pill += 1
        _run_frame(game, stick)
    elif not game.over:
        game.pause_frames -= 1
        if game.pause_frames == 0:
            _end_pause(game)


@njit
def _start_level(game: Record) -> None:
    number = game.level - 1  # each maze has two levels, and then the last two take turns
    game.maze_index = number // 2 if number < 2 * len(MAZES) else 2 + number % 2
    set_out(game, MAZES[game.maze_index])
    choose_fruit(game)
    start_life(game)


@njit
def start_life(game: Record) -> None:
    put_in_lane(game.maze, game.player, np.int64(START_X), np.int64(START_Y), np.int64(LEFT))
    game.player.patterns, game.player.ticks_to_lose = HER_PATTERNS, 0
    reset_ghosts(game)
    game.fruit.leg, game.fright_ticks, game.phase = NO_FRUIT, 0, PLAYING


@njit
def _end_pause(game: Record) -> None:
    count_level_or_death(game)
    if game.phase == LEVEL_CLEARED:
        _start_level(game)
    elif game.phase == DYING:
        start_life(game)


@njit(forceinline=True)
def _run_frame(game: Record, stick: int) -> None:
    for _ in range(TICKS_PER_FRAME):
        _move_her(game, stick)
        move_ghosts(game)
    run_timers(game)
    run_fruit(game)
    game.fright_ticks = max(0, game.fright_ticks - TICKS_PER_FRAME)
    for who in range(GHOSTS):
        ghost = game.ghosts[who]
        ghost.frightened &= game.fright_ticks > 0
        if ghost.activity == ROAMING and gap(ghost, game.player) <= REACH:
            _touch(game, ghost)
    award_extra_life(game)
    if game.pills_left == 0:
        game.phase, game.pause_frames = LEVEL_CLEARED, PAUSE_FRAMES


@njit(forceinline=True)
def _move_her(game: Record, stick: int) -> None:
    her, maze = game.player, game.maze
    if her.ticks_to_lose > 0:
        her.ticks_to_lose -= 1
    elif is_due_to_step(her, her.facing % 2):
        is_centred = is_at_centre(her)
        if RIGHT <= stick <= UP and (
            is_open(maze, her, stick) if is_centred else stick == reverse(her.facing)
        ):
            her.facing = stick
        if not is_centred or is_open(maze, her, her.facing):
            advance(maze, her, True)
            if game.pills[her.node] != NO_PILL and is_at_centre(her):
                _eat_pill(game)


@njit
def _eat_pill(game: Record) -> None:
    game.player.ticks_to_lose = EATING_TICKS
    if take_pill(game) == SUPER_PILL:
        game.fright_ticks, game.ghost_points = TICKS_PER_FRAME * fright_frames(game.level), 0
        frighten(game)


@njit
def _touch(game: Record, ghost: Record) -> None:
    if ghost.frightened:
        ghost.activity, ghost.frightened = RETURNING, False
        count_ghost(game)
    else:
        game.phase, game.pause_frames = DYING, PAUSE_FRAMES


@njit(forceinline=True)
def observe(game: Record, observation: Record) -> None:
    """Show what the reader would make of the cartridge's picture."""
    if observation.maze.key != game.maze.key:
        copy_record(observation.maze, game.maze)
    if observation.pills_left != game.pills_left:
        observation.pills, observation.pills_left = game.pills, game.pills_left
    her, facing = observation.mspacman, game.player.facing
    her.x, her.y = (game.player.x + LEAD * DELTA_X[facing]) % WIDTH, game.player.y + LEAD * DELTA_Y[facing]
    her.heading, her.look = facing, NORMAL
    ghost, seen = game.ghosts[game.frames % FLICKER_FRAMES], observation.ghosts[game.frames % FLICKER_FRAMES]
    blue = BLUE if game.fright_ticks > TICKS_PER_FRAME * FLASHING_FRAMES else FLASHING
    _show(ghost, seen, EYES if ghost.activity == RETURNING else blue if ghost.frightened else NORMAL)
    is_there = game.fruit.leg != NO_FRUIT
    _show(game.fruit, observation.fruit, NORMAL if is_there else ABSENT)
    observation.fruit_points = FRUIT_POINTS[game.fruit.kind] * is_there


@njit
def _show(mover: Record, actor: Record, look: int) -> None:
    actor.x, actor.y, actor.heading, actor.look = mover.x, mover.y, mover.facing, look
