"""The game's state, cut down to what a screen shows."""

from numba import njit

from emulator.mspacman.builtin.fruit import FRUIT_POINTS
from emulator.mspacman.builtin.motion import SCREEN_WIDTH
from emulator.mspacman.builtin.state import EATEN, NO_FRUIT
from emulator.mspacman.observation import ABSENT, BLUE, EYES, FLASHING, GHOSTS, NORMAL
from emulator.records import Record, copy_record


@njit(forceinline=True)
def observe(game: Record, observation: Record) -> None:
    """Bring an observation up to date. Before using it for another game, set its `maze.key` to 0."""
    is_new_maze = observation.maze.key != game.maze.key
    if is_new_maze:
        copy_record(observation.maze, game.maze)
    if is_new_maze or observation.pills_left != game.pills_left:
        observation.pills = game.pills
        observation.pills_left = game.pills_left
    _show_mover(game.player, observation.mspacman)
    observation.mspacman.look = NORMAL
    for who in range(GHOSTS):
        _show_mover(game.ghosts[who], observation.ghosts[who])
        observation.ghosts[who].look = _look(game, game.ghosts[who])
    _show_fruit(game.fruit, observation)


@njit
def _show_mover(mover: Record, actor: Record) -> None:
    actor.x, actor.y, actor.heading = mover.seen_x, mover.y, mover.seen_heading


@njit
def _look(game: Record, ghost: Record) -> int:
    if ghost.activity >= EATEN:
        return EYES
    if ghost.frightened:
        return FLASHING if game.flash_is_white else BLUE
    return NORMAL


@njit
def _show_fruit(fruit: Record, observation: Record) -> None:
    actor = observation.fruit
    if fruit.leg != NO_FRUIT and 0 <= fruit.x < SCREEN_WIDTH:
        actor.x, actor.y, actor.heading, actor.look = fruit.x, fruit.y, fruit.facing, NORMAL
        observation.fruit_points = FRUIT_POINTS[fruit.kind]
    else:
        actor.x, actor.y, actor.heading, actor.look = 0, 0, 0, ABSENT
        observation.fruit_points = 0
