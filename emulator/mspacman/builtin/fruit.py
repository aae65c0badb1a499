"""The fruit: when it comes, how it bounces through the maze, and catching it."""

import numpy as np
from numba import njit

from emulator.chance import draw_below
from emulator.mspacman.builtin.routes import FIRST_WAY_OUT, LAP_ROUTE, ROUTES, WAYS
from emulator.mspacman.builtin.state import LAP, NO_FRUIT, WAY_IN, WAY_OUT
from emulator.mspacman.maze import CENTRE_X, CENTRE_Y, TILE
from emulator.records import Record

FIRST_ENTRY, SECOND_ENTRY = 64, 176  # pills eaten

CHERRY, STRAWBERRY, ORANGE, PRETZEL, APPLE, PEAR, BANANA = range(7)
KINDS = BANANA + 1
FRUIT_POINTS = np.array([100, 200, 500, 700, 1000, 2000, 5000])
KIND_DRAWS = np.repeat(np.arange(KINDS), (5, 5, 5, 5, 4, 4, 4))  # once every kind has had its level
KIND_CHANCES = len(KIND_DRAWS)

FRAMES_PER_TILE = 16
POINTS_FRAMES = 120
CATCH_LEAST, CATCH_MOST = -3, 2  # pixels to her right, and above her

# By heading: the offset from the centre of the tile being left, after each frame.
BOUNCE_X = np.array(
    [
        (0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8),
        (0,) * FRAMES_PER_TILE,
        (0, 0, -1, -1, -2, -2, -3, -3, -4, -4, -5, -5, -6, -6, -7, -8),
        (0,) * FRAMES_PER_TILE,
    ]
)
BOUNCE_Y = np.array(
    [
        (0, -1, -1, -1, -1, -2, -2, -2, -2, -2, -2, -2, -2, -1, 0, 0),
        (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 10, 9, 9, 8),
        (0, 0, -1, -1, -1, -1, -2, -2, -2, -2, -2, -2, -2, -2, -1, 0),
        (-1, -2, -3, -4, -5, -6, -7, -8, -9, -9, -10, -10, -10, -9, -9, -8),
    ]
)


@njit
def remove_fruit(fruit: Record) -> None:
    fruit.leg = NO_FRUIT
    fruit.x = fruit.y = fruit.centre_x = fruit.centre_y = fruit.facing = fruit.node = 0
    fruit.kind = fruit.route = fruit.leg_frames = fruit.points_frames = 0


@njit(forceinline=True)
def run_fruit(game: Record) -> None:
    """Give the fruit one frame."""
    fruit = game.fruit
    if fruit.leg != NO_FRUIT:
        if not follow_route(fruit, game.maze_index):
            _start_next_leg(game)  # which is that leg's idle frame
    elif fruit.last_entry != game.pills_eaten and game.pills_eaten in (FIRST_ENTRY, SECOND_ENTRY):
        _enter(game)
    elif fruit.points_frames > 0:
        fruit.points_frames -= 1


@njit
def catch_fruit(game: Record) -> None:
    """Let her eat the fruit, if the step that she has just taken brought her near enough."""
    fruit = game.fruit
    if fruit.leg == NO_FRUIT:
        return
    to_right, above = fruit.x - game.player.x, game.player.y - fruit.y
    if CATCH_LEAST <= to_right <= CATCH_MOST and CATCH_LEAST <= above <= CATCH_MOST:
        game.score += FRUIT_POINTS[fruit.kind]
        game.counts.fruit += 1
        fruit.leg = NO_FRUIT
        fruit.points_frames = POINTS_FRAMES


@njit
def _enter(game: Record) -> None:
    fruit = game.fruit
    fruit.last_entry = game.pills_eaten
    fruit.kind = game.level - 1 if game.level <= KINDS else KIND_DRAWS[draw_below(game.chance, KIND_CHANCES)]
    start_route(fruit, game.maze_index, draw_below(game.chance, WAYS))


@njit
def start_route(fruit: Record, maze_index: int, number: int) -> None:
    route = ROUTES[maze_index, number]
    fruit.leg = WAY_IN if number < LAP_ROUTE else LAP if number == LAP_ROUTE else WAY_OUT
    fruit.route = number
    fruit.leg_frames = fruit.points_frames = 0
    fruit.x = fruit.centre_x = route.column * TILE + CENTRE_X
    fruit.y = fruit.centre_y = route.row * TILE + CENTRE_Y


@njit
def follow_route(fruit: Record, maze_index: int) -> bool:
    """Move on by a frame, or return False at the route's end."""
    route = ROUTES[maze_index, fruit.route]
    tile, frame = fruit.leg_frames // FRAMES_PER_TILE, fruit.leg_frames % FRAMES_PER_TILE
    if tile == route.tiles:
        return False
    if frame == 0:
        fruit.facing = route.directions[tile]
        fruit.centre_x, fruit.centre_y = fruit.x, fruit.y
    fruit.x = fruit.centre_x + BOUNCE_X[fruit.facing, frame]
    fruit.y = fruit.centre_y + BOUNCE_Y[fruit.facing, frame]
    fruit.leg_frames += 1
    return True


@njit
def _start_next_leg(game: Record) -> None:
    fruit = game.fruit
    if fruit.leg == WAY_OUT:
        fruit.leg, fruit.leg_frames = NO_FRUIT, 0
    else:
        number = LAP_ROUTE if fruit.leg == WAY_IN else FIRST_WAY_OUT + draw_below(game.chance, WAYS)
        start_route(fruit, game.maze_index, number)


@njit
def kind_worth(points: int) -> int:
    """Return the kind of fruit that gives these points, or else the first."""
    for kind in range(KINDS):
        if FRUIT_POINTS[kind] == points:
            return kind
    return 0
