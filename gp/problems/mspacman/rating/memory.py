"""The rating agent's memory. Each costly input is worked out when a tree first reads it, once a decision."""

import numpy as np
from numba import njit

from emulator.mspacman.builtin import GAME
from emulator.mspacman.observation import OBSERVATION
from emulator.records import Record, layout
from gp.problems.mspacman.perception.shadow import SHADOW
from gp.problems.mspacman.perception.tracking import SIGHT, tables_of
from gp.problems.mspacman.rating.food import nearest_pill
from gp.problems.mspacman.rating.lookahead import LOOKAHEAD, survival
from gp.problems.mspacman.rating.safe_area import FLOOD, SAFE_AREA, find_safe_area
from gp.problems.mspacman.rating.threats import THREATS, find_threats, time_arrivals

UNKNOWN = -1

MEMORY = layout(
    sight=SIGHT,
    shadow=SHADOW,
    foreseen=GAME,  # what her next decision will meet, and how that will look
    foreseen_view=OBSERVATION,
    direction=np.int64,  # the one being rated
    ahead=np.uint32,  # the node that it leads to
    ratings=(np.float64, 4),  # of the last decision's open directions, for a replay to show
    knows_threats=np.bool_,
    knows_arrivals=np.bool_,
    threats=THREATS,
    safe_area=SAFE_AREA,
    survival=np.int64,
    pill_distance=np.int64,
    flood=FLOOD,
    lookahead=LOOKAHEAD,
)


@njit
def begin_decision(memory: Record) -> None:
    memory.knows_threats = memory.knows_arrivals = memory.lookahead.knows_start = False


@njit
def face(memory: Record, direction: int) -> None:
    """Make the inputs speak of this direction, which must be open."""
    memory.direction = direction
    memory.ahead = tables_of(memory.sight).maze.neighbour[memory.sight.here, direction]
    memory.safe_area.tiles = memory.survival = memory.pill_distance = UNKNOWN


@njit
def threats_in(memory: Record) -> Record:
    if not memory.knows_threats:
        find_threats(memory.threats, memory.sight)
        memory.knows_threats = True
    return memory.threats


@njit
def arrivals_in(memory: Record) -> Record:
    if not memory.knows_arrivals:
        time_arrivals(threats_in(memory), memory.sight)
        memory.knows_arrivals = True
    return memory.threats


@njit
def safe_area_in(memory: Record) -> Record:
    if memory.safe_area.tiles == UNKNOWN:
        find_safe_area(memory.safe_area, memory.flood, arrivals_in(memory), memory.sight, memory.direction)
    return memory.safe_area


@njit
def survival_in(memory: Record) -> int:
    if memory.survival == UNKNOWN:
        memory.survival = survival(memory.lookahead, threats_in(memory), memory.sight, memory.direction)
    return memory.survival


@njit
def pill_distance_in(memory: Record) -> int:
    if memory.pill_distance == UNKNOWN:
        memory.pill_distance = nearest_pill(memory.sight, memory.ahead)
    return memory.pill_distance
