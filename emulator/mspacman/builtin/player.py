"""Ms. Pac-Man: steering, cornering and eating."""

import numpy as np
from numba import njit

from emulator.mspacman.builtin.counting import take_pill
from emulator.mspacman.builtin.fruit import catch_fruit
from emulator.mspacman.builtin.house import count_pill
from emulator.mspacman.builtin.levels import rules_of
from emulator.mspacman.builtin.modes import start_fright
from emulator.mspacman.builtin.motion import TILE_MASK, advance, is_at_edge, is_due_to_step, put
from emulator.mspacman.builtin.state import ENERGISED, PLAIN
from emulator.mspacman.maze import CENTRE_X, CENTRE_Y, LEFT, NO_NODE, NO_PILL, RIGHT, SUPER_PILL, UP
from emulator.records import Record

START_X, START_Y = 111, 188

EATING_TICKS = np.array([0, 2, 7])  # by NO_PILL, PILL and SUPER_PILL


@njit
def reset_player(game: Record) -> None:
    put(game.maze, game.player, START_X, START_Y, LEFT)
    game.player.ticks_to_lose = 0
    game.player.patterns = rules_of(game).player_patterns


@njit(forceinline=True)
def move_player(game: Record) -> None:
    """Give her one tick."""
    player = game.player
    if player.ticks_to_lose > 0:
        player.ticks_to_lose -= 1
        return
    if not is_due_to_step(player, ENERGISED if game.fright_ticks > 0 else PLAIN):
        return
    if RIGHT <= game.stick <= UP and game.maze.neighbour[player.node, game.stick] != NO_NODE:
        player.facing = game.stick
    may_eat = not is_at_edge(game.maze, player.x)
    if _walk(game.maze, player) and may_eat:
        catch_fruit(game)
        if game.pills[player.node] != NO_PILL:
            _eat_pill(game)


@njit
def _walk(maze: Record, player: Record) -> bool:
    """Move a pixel ahead, and one towards the middle of the lane; return False if a wall stops her."""
    to_centre_x = CENTRE_X - (player.x & TILE_MASK)
    to_centre_y = CENTRE_Y - (player.y & TILE_MASK)
    is_horizontal = player.facing == LEFT or player.facing == RIGHT
    to_centre_ahead = to_centre_x if is_horizontal else to_centre_y
    if to_centre_ahead == 0 and maze.neighbour[player.node, player.facing] == NO_NODE:
        return False
    if is_horizontal:
        player.y += np.sign(to_centre_y)
    else:
        player.x += np.sign(to_centre_x)
    advance(maze, player)
    return True


@njit
def _eat_pill(game: Record) -> None:
    pill = take_pill(game)
    game.player.ticks_to_lose = EATING_TICKS[pill]
    count_pill(game)
    if pill == SUPER_PILL:
        start_fright(game)
