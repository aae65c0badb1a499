"""What an agent of any language keeps of its observations, and when it has a new decision to make."""

import numpy as np
from numba import njit

from emulator.mspacman.maze import (
    HIDDEN_COLUMNS,
    LEFT,
    MAX_NODES,
    NO_DIRECTION,
    NO_NODE,
    RIGHT,
    STEP_X,
    SUPER_PILL,
    TILE,
    node_at,
    reverse,
)
from emulator.mspacman.observation import ABSENT, ACTOR, BLUE, FLASHING, GHOSTS
from emulator.records import Record, layout
from gp.problems.mspacman.perception.maze_tables import MAZE_TABLES, SUPER_PILLS, build_tables
from gp.problems.mspacman.perception.rules import HER_TILE, RULES, rules_for

TURNS = (0, 1, 3, 2)  # clockwise from her heading: of equal moves, straight on wins and reversing loses
NO_CLOCK = -1  # from a loop that shows the agent every frame of play, and counts none
MAZES_KEPT = 4  # a game has four mazes
FRAMES_AFTER_REVERSAL = 3  # so that she does not dither on the border between two tiles
FRAMES_BETWEEN_DECISIONS = 20  # at most, in case she is stuck
FRAMES_IN_A_TUNNEL = 60
HIDDEN_PIXELS = 19  # of a tunnel, over which no part of a ghost shows
FIRST_FLASH_FRAMES = 24  # by when even the shortest fright has been seen to flash
FRESH_LEVEL_PILLS = 100  # a rise by this many is a new level, and no misread screen

# The rules of this game, which an agent may know. Most are named after the settings.
SETTINGS = layout(
    step=np.int64,  # the address of a game like it, for an agent that keeps a shadow
    lag=np.int64,
    sticky=np.float64,
    sees_pictures=np.bool_,
    start_level=np.int64,
    last_level=np.int64,
    lives=np.int64,
    max_frames=np.int64,
    max_idle_frames=np.int64,
    search_width=np.int64,
    search_depth=np.int64,
)

SIGHT = layout(
    settings=SETTINGS,
    clock=np.int64,  # frames since the game began, pauses included
    seen_at=np.int64,  # the clock of the picture that the observation is from
    is_new_game=np.bool_,
    maze_tables=(MAZE_TABLES, MAZES_KEPT),  # kept between games: they follow from the maze alone
    tables_in_use=np.uint32,
    tables_built=np.uint32,
    frame=np.int64,
    decided_at=np.int64,
    direction=np.int64,  # the last decision
    reversed=np.bool_,
    level=np.int64,
    rules=RULES,  # of this level
    here=np.int64,
    behind=np.int64,  # the node before
    ate_at=np.int64,  # the frame when she last ate
    is_eating=np.bool_,
    ghost_xs=(np.int16, GHOSTS),  # on the frame before
    moved_at=(np.int64, GHOSTS),  # the frame when each ghost's x last changed
    pills_left=np.int64,
    super_pills_left=np.int64,
    super_pill_at=np.int64,  # the frame when she last ate one
    flashed=np.bool_,  # since then
    mspacman=ACTOR,
    ghosts=(ACTOR, GHOSTS),
    ghost_nodes=(np.int16, GHOSTS),  # NO_NODE in the house
    fruit=ACTOR,
    fruit_node=np.int64,
    fruit_points=np.int64,
    pills=(np.uint8, MAX_NODES),
)


@njit
def forget(sight: Record, settings: Record) -> None:
    """Get ready for a new game."""
    sight.settings, sight.is_new_game, sight.level = settings, True, settings.start_level - 1
    sight.frame = sight.decided_at = sight.super_pill_at = sight.clock = sight.seen_at = 0
    sight.pills_left, sight.super_pills_left = -FRESH_LEVEL_PILLS, 0
    sight.reversed = sight.flashed = False
    sight.here, sight.direction = NO_NODE, NO_DIRECTION
    sight.ate_at = 0
    for number in range(GHOSTS):
        sight.ghost_xs[number] = sight.moved_at[number] = 0


@njit
def tables_of(sight: Record) -> Record:
    return sight.maze_tables[sight.tables_in_use]


@njit
def is_edible(ghost: Record) -> bool:
    return ghost.look == BLUE or ghost.look == FLASHING


@njit
def has_super_pill(sight: Record, number: int) -> bool:
    node = tables_of(sight).super_pills[number]
    return node != NO_NODE and sight.pills[node] == SUPER_PILL


@njit
def fright_frames_left(sight: Record) -> int:
    """Count down from the super pill, and trust the flashing where it disagrees."""
    passed = sight.frame - sight.super_pill_at
    left, flashing = sight.rules.fright_frames - passed, sight.rules.flashing_frames
    if sight.flashed:
        return max(0, min(left, flashing))
    return max(0, left) if passed < FIRST_FLASH_FRAMES else max(left, flashing)


@njit
def count_frame(sight: Record, observation: Record) -> None:
    sight.frame += 1
    for number in range(GHOSTS):
        x = observation.ghosts[number].x
        sight.moved_at[number] = sight.moved_at[number] if x == sight.ghost_xs[number] else sight.frame
        sight.ghost_xs[number] = x


@njit
def decision_is_due(sight: Record, observation: Record) -> bool:
    """Count one frame, and say whether she has come to a new tile."""
    count_frame(sight, observation)
    waited = sight.frame - sight.decided_at
    node = node_at(observation.maze, observation.mspacman.x, observation.mspacman.y)
    if node == NO_NODE or (sight.reversed and waited < FRAMES_AFTER_REVERSAL):
        return False
    # In a tunnel she stays where she was last seen, which is no ground for a new decision.
    is_on_screen = 0 <= observation.mspacman.x < TILE * observation.maze.columns
    return node != sight.here or waited >= (FRAMES_BETWEEN_DECISIONS if is_on_screen else FRAMES_IN_A_TUNNEL)


@njit
def commit(sight: Record, direction: int) -> None:
    sight.direction, sight.decided_at = direction, sight.frame
    sight.reversed = direction == reverse(sight.mspacman.heading)


@njit
def look(sight: Record, observation: Record) -> None:
    """Take in the observation, for primitives to read."""
    maze = observation.maze
    if tables_of(sight).maze.key != maze.key:
        _pick_tables(sight, maze)
    sight.mspacman, sight.fruit = observation.mspacman, observation.fruit
    sight.here = node_at(maze, sight.mspacman.x, sight.mspacman.y)
    behind = maze.neighbour[sight.here, reverse(sight.mspacman.heading)]
    sight.behind = sight.here if behind == NO_NODE else behind
    sight.fruit_node = NO_NODE if sight.fruit.look == ABSENT else node_at(maze, sight.fruit.x, sight.fruit.y)
    sight.fruit_points = observation.fruit_points
    _look_at_pills(sight, observation)
    for number in range(GHOSTS):
        sight.ghosts[number] = observation.ghosts[number]
        ghost = sight.ghosts[number]
        if not 0 <= ghost.x < TILE * maze.columns:
            _follow_through_tunnel(ghost, sight, sight.frame - sight.moved_at[number])
        sight.ghost_nodes[number] = NO_NODE if ghost.look == ABSENT else node_at(maze, ghost.x, ghost.y)
        sight.flashed |= ghost.look == FLASHING


@njit
def _follow_through_tunnel(ghost: Record, sight: Record, frames_unseen: int) -> None:
    """A ghost that has left the screen stays where it was last seen, so reckon where it is."""
    screen = TILE * tables_of(sight).maze.columns
    is_outward = ghost.heading == (LEFT if ghost.x < 0 else RIGHT)
    if is_outward and sight.rules.own_targets:
        pixels = min(frames_unseen * sight.rules.per_frame * TILE // HER_TILE, HIDDEN_PIXELS)
        margin = HIDDEN_COLUMNS * TILE
        ghost.x = (ghost.x + STEP_X[ghost.heading] * pixels + margin) % (screen + 2 * margin) - margin


@njit
def _look_at_pills(sight: Record, observation: Record) -> None:
    if observation.pills_left > sight.pills_left + FRESH_LEVEL_PILLS:
        sight.level += 1
        sight.rules = rules_for(observation.maze, sight.level)
    sight.is_eating = observation.pills_left != sight.pills_left
    sight.ate_at = sight.frame if sight.is_eating else sight.ate_at
    sight.pills_left = observation.pills_left
    for node in range(MAX_NODES):
        sight.pills[node] = observation.pills[node]
    left = 0
    for number in range(SUPER_PILLS):
        left += has_super_pill(sight, number)
    if left < sight.super_pills_left:
        sight.super_pill_at, sight.flashed = sight.frame, False
    sight.super_pills_left = left


@njit
def _pick_tables(sight: Record, maze: Record) -> None:
    for slot in range(MAZES_KEPT):
        if sight.maze_tables[slot].maze.key == maze.key:
            sight.tables_in_use = slot
            return
    sight.tables_in_use = sight.tables_built % MAZES_KEPT
    sight.tables_built += 1
    build_tables(tables_of(sight), maze)
