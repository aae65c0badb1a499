"""The planner's memory: the position that the tree is asked about, and the search that led there."""

import numpy as np

from emulator.mspacman.builtin.state import GAME, POSITION
from emulator.mspacman.maze import MAX_NODES
from emulator.mspacman.observation import GHOSTS
from emulator.records import layout
from gp.problems.mspacman.options import MOST_DEPTH, MOST_WIDTH
from gp.problems.mspacman.perception.shadow import SHADOW
from gp.problems.mspacman.perception.tracking import SIGHT

LAYERS_KEPT = 2 * MOST_DEPTH
PILLS, SUPER_PILLS, FRUIT, PREY = FOODS = range(4)

MOVE = layout(
    parent=np.int16,  # its place in the layer before
    stick=np.int16,
    x=np.int16,  # where it takes her
    y=np.int16,
    until=np.int64,  # the clock at its end
    distances=(np.int64, len(FOODS)),  # from there
)
GAINS = layout(
    points=np.int64,
    eaten=(np.int64, len(FOODS)),
    approaches=(np.int64, len(FOODS)),
    prey_distance=np.float64,
    has_reversed=np.bool_,
    slip=np.float64,
)
BEAM = layout(
    count=np.int64,
    worth=(np.float64, MOST_WIDTH),  # summed along each plan; NaN for one that she has left
    key=(np.int64, MOST_WIDTH),  # her tile and heading
    positions=(POSITION, MOST_WIDTH),
)
SEARCH = layout(
    played=np.int64,  # the layer of the move that she is making
    deepest=np.int64,  # the layer that the beam is at
    width=np.int64,  # of the layers that are being added
    is_stale=np.bool_,  # the beam cannot be carried on
    move=MOVE,  # the one that she is making
    beams=(BEAM, 2),  # the deepest layer's, and the one that is made from it
    moves=(MOVE, (LAYERS_KEPT, MOST_WIDTH)),
)

MEMORY = layout(
    sight=SIGHT,
    shadow=SHADOW,
    start=POSITION,  # where her next move begins
    position=GAME,
    move=MOVE,  # the one that led to the position
    gains=GAINS,  # and what it brought
    arrivals=(np.int64, GHOSTS),  # how far each ghost has to her there
    threat=(np.uint8, MAX_NODES),  # how far the ghosts have to each node, for `room`
    search=SEARCH,
)
