"""The whole state of a game, as one record. Numbers are all int64, so that each kernel compiles once."""

import numpy as np

from emulator.chance import CHANCE
from emulator.mspacman.maze import MAX_NODES, MAZE
from emulator.mspacman.observation import GHOSTS
from emulator.records import layout

# The phases of a game. All but the first are pauses.
PLAYING, GHOST_EATEN, READY, DYING, LEVEL_CLEARED, GAME_OVER = range(6)

# A ghost's activities. From EATEN on it is harmless: first the points it gave, then a pair of eyes.
ROAMING, WAITING, LEAVING, EATEN, RETURNING, ENTERING = range(6)

# Gaits, which index an actor's speed patterns. Blinky's Elroy stage is also his gait.
PLAIN, ENERGISED = PLAYER_GAITS = range(2)
PLAIN, ELROY_1, ELROY_2, FRIGHTENED, SLOWED = GHOST_GAITS = range(5)

# The legs of a fruit's walk.
WAY_IN, LAP, WAY_OUT, NO_FRUIT = range(4)

_MOVER_FIELDS = {
    "x": np.int64,
    "y": np.int64,
    "node": np.int64,  # under (x, y); NO_NODE in the house
    "facing": np.int64,
    "heading": np.int64,  # the way it last moved
    "seen_x": np.int64,  # these two are as in the last frame that had it on the screen
    "seen_heading": np.int64,
}

PLAYER = layout(
    **_MOVER_FIELDS,
    ticks_to_lose=np.int64,  # to eating
    patterns=(np.uint32, len(PLAYER_GAITS)),
)

GHOST = layout(
    **_MOVER_FIELDS,
    activity=np.int64,
    next_node=np.int64,  # the tile whose centre it reaches next
    plan=np.int64,  # its way out of that tile, which is also where its eyes look
    pill_count=np.int64,  # its personal counter for leaving the house
    patterns=(np.uint32, len(GHOST_GAITS)),
    timer=np.int16,  # on the cartridge's model: frames left of a chase, or in the house
    corner=np.int16,  # and where it goes between chases
    needs_plan=np.bool_,
    must_reverse=np.bool_,
    frightened=np.bool_,  # stays set in eyes until they revive
)

FRUIT = layout(
    x=np.int64,  # the bounce included
    y=np.int64,
    facing=np.int64,
    node=np.int64,  # kept by the cartridge's model alone
    kind=np.int64,
    leg=np.int64,
    route=np.int64,  # of this leg
    leg_frames=np.int64,
    centre_x=np.int64,  # of the tile that it is leaving
    centre_y=np.int64,
    points_frames=np.int64,  # for which its points still show at (x, y)
    last_entry=np.int64,  # the pills eaten when a fruit last came on this level
)

COUNTS = layout(pills=np.int64, super_pills=np.int64, ghosts=np.int64, fruit=np.int64, deaths=np.int64)

_POSITION_FIELDS = dict(  # noqa: C408
    score=np.int64,
    counts=COUNTS,  # in the whole game; `pills` includes the super pills
    level=np.int64,  # from 1
    last_level=np.int64,  # which ends the game once it is cleared
    lives=np.int64,  # the one being played included
    over=np.bool_,
    extra_life_given=np.bool_,
    frames=np.int64,  # of play, so without pauses
    frames_since_pill=np.int64,  # likewise
    clock=np.int64,  # every frame
    phase=np.int64,
    pause_frames=np.int64,  # left of this pause
    stick=np.int64,
    chance=CHANCE,
    player=PLAYER,
    ghosts=(GHOST, GHOSTS),
    fruit=FRUIT,
    mode_frames=np.int64,
    scatter=np.bool_,
    elroy=np.int64,  # PLAIN, ELROY_1 or ELROY_2
    fright_ticks=np.int64,  # left; a super pill is active while there are any
    frames_to_flash=np.int64,
    flash_is_white=np.bool_,
    ghost_points=np.int64,  # given for the last ghost eaten on this super pill, and shown in the pause
    idle_frames=np.int64,
    house_moves=np.bool_,  # on every second frame
    uses_shared_count=np.bool_,
    shared_count=np.int64,
    pills_eaten=np.int64,  # on this level, super pills included
    pills_left=np.int64,
    pills=(np.uint8, MAX_NODES),
)
POSITION = layout(**_POSITION_FIELDS)  # all that changes within a level, and so all that a search must copy

GAME = layout(
    **_POSITION_FIELDS,
    slow_zone=(np.uint8, MAX_NODES),  # by node; Numba has no boolean arrays in records
    maze_index=np.int64,
    maze=MAZE,
)
