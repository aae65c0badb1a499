"""The cartridge's fruit comes in by a tunnel, wanders for a time, and goes."""

from numba import njit

from emulator.chance import draw_below
from emulator.mspacman.atari.model.ghosts import exit_toward
from emulator.mspacman.atari.model.motion import advance, gap, is_at_centre, put_in_lane
from emulator.mspacman.atari.picture import ROWS
from emulator.mspacman.builtin.fruit import FRUIT_POINTS, KINDS
from emulator.mspacman.builtin.state import NO_FRUIT, WAY_IN
from emulator.mspacman.maze import CENTRE_X, CENTRE_Y, RIGHT, TILE
from emulator.records import Record

PILLS_BETWEEN, MOST_PILLS = 50, 100  # it comes once that many more are eaten, and the last has gone
STAY_FRAMES = 1200
REACH = 10  # pixels


@njit
def choose_fruit(game: Record) -> None:
    """Both of a level's fruit are of one kind."""
    game.fruit.kind = game.level - 1 if game.level <= KINDS else draw_below(game.chance, KINDS)


@njit(forceinline=True)
def run_fruit(game: Record) -> None:
    """Give the fruit one frame. It moves on every second."""
    fruit = game.fruit
    if fruit.leg == NO_FRUIT:
        if fruit.last_entry < MOST_PILLS and game.pills_eaten >= fruit.last_entry + PILLS_BETWEEN:
            _enter(game)
        return
    fruit.leg_frames += 1
    if fruit.leg_frames % 2:
        if is_at_centre(fruit):
            across, down = draw_below(game.chance, 64) - 32, draw_below(game.chance, 64) - 32
            fruit.facing = exit_toward(game.maze, fruit, across, down)
        advance(game.maze, fruit, True)
        fruit.centre_x, fruit.centre_y = fruit.x, fruit.y
    if gap(fruit, game.player) <= REACH:
        game.score += FRUIT_POINTS[fruit.kind]
        game.counts.fruit += 1
        fruit.leg = NO_FRUIT
    elif fruit.leg_frames > STAY_FRAMES:
        fruit.leg = NO_FRUIT


@njit
def _enter(game: Record) -> None:
    fruit, side = game.fruit, draw_below(game.chance, 2)
    fruit.last_entry += PILLS_BETWEEN
    fruit.leg, fruit.leg_frames = WAY_IN, 0
    x, facing = side * (game.maze.columns - 1) * TILE + CENTRE_X, RIGHT + 2 * side
    while not put_in_lane(game.maze, fruit, x, draw_below(game.chance, ROWS) * TILE + CENTRE_Y, facing):
        pass
    fruit.centre_x, fruit.centre_y = fruit.x, fruit.y
