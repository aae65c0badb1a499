"""The shadow of a game on the cartridge. Its model is too rough to keep in step, so it is set up afresh each time."""

import numpy as np
from numba import njit

from emulator.chance import draw_below
from emulator.mspacman.atari.model.fruit import MOST_PILLS
from emulator.mspacman.atari.model.game import FLICKER_FRAMES, start_life
from emulator.mspacman.atari.model.ghosts import (
    DOOR_X,
    DOOR_Y,
    DOORWAY_Y,
    HOUSE_Y,
    LONGEST_CHASE,
    move_ghosts,
)
from emulator.mspacman.atari.model.motion import put_in_lane
from emulator.mspacman.atari.picture import LEAD
from emulator.mspacman.builtin.counting import FIRST_GHOST_POINTS
from emulator.mspacman.builtin.fruit import kind_worth
from emulator.mspacman.builtin.motion import DELTA_X, DELTA_Y, TICKS_PER_FRAME
from emulator.mspacman.builtin.state import LEAVING, ROAMING, WAITING, WAY_IN
from emulator.mspacman.maze import TILE
from emulator.mspacman.observation import ABSENT, EYES, GHOSTS
from emulator.records import Record, copy_record
from gp.problems.mspacman.perception.tracking import fright_frames_left, is_edible, tables_of

# Frames by which she takes the ghosts to be ahead of where they were last drawn. She assumes the worst, unless that
# leaves no way out: to give up on a near miss would make it a death.
HEAD_STARTS = (FLICKER_FRAMES, 0, -FLICKER_FRAMES)


@njit
def set_up(game: Record, sight: Record, head_start: int) -> None:
    """Make a game as `sight` has it, in which every ghost that can is chasing her."""
    if game.maze.key != tables_of(sight).maze.key:
        copy_record(game.maze, tables_of(sight).maze)
    start_life(game)
    game.clock, game.level, game.frames_since_pill = sight.seen_at, sight.level, sight.frame - sight.ate_at
    game.pills, game.pills_left = sight.pills, sight.pills_left
    game.fruit.last_entry = MOST_PILLS  # she counts on none that she has not seen
    _put(game, game.player, sight.mspacman, np.int64(LEAD))
    if sight.fruit.look != ABSENT and _put(game, game.fruit, sight.fruit, np.int64(0)):
        game.fruit.leg, game.fruit.leg_frames, game.fruit.kind = WAY_IN, 0, kind_worth(sight.fruit_points)
        game.fruit.centre_x, game.fruit.centre_y = game.fruit.x, game.fruit.y
    blue = 0
    for who in range(GHOSTS):
        _set_up_ghost(game, game.ghosts[who], sight.ghosts[who], max(0, -head_start))  # a pixel a frame
        blue += game.ghosts[who].frightened
    for _ in range(head_start * TICKS_PER_FRAME):
        move_ghosts(game)
    game.fright_ticks = TICKS_PER_FRAME * fright_frames_left(sight) * (blue > 0)
    game.ghost_points = (FIRST_GHOST_POINTS << GHOSTS - blue) // 2 * (blue < GHOSTS)


@njit(forceinline=True)
def _set_up_ghost(game: Record, ghost: Record, seen: Record, lead: int) -> None:
    ghost.frightened = is_edible(seen)
    ghost.timer, ghost.corner = 0 if ghost.frightened else LONGEST_CHASE, draw_below(game.chance, 4)
    if seen.look == EYES or seen.look == ABSENT:
        ghost.activity, ghost.x, ghost.y = WAITING, DOOR_X, HOUSE_Y
    elif abs(seen.x - DOOR_X) < TILE and DOOR_Y < seen.y <= DOORWAY_Y:
        ghost.activity, ghost.x, ghost.y = LEAVING, DOOR_X, seen.y
    elif _put(game, ghost, seen, lead) or _put(game, ghost, seen, np.int64(0)):
        ghost.activity = ROAMING
    else:
        ghost.activity, ghost.x, ghost.y, ghost.timer = WAITING, DOOR_X, HOUSE_Y, LONGEST_CHASE


@njit(forceinline=True)
def _put(game: Record, mover: Record, seen: Record, lead: int) -> bool:
    heading = np.int64(seen.heading)
    return put_in_lane(
        game.maze, mover, seen.x - lead * DELTA_X[heading], seen.y - lead * DELTA_Y[heading], heading
    )
