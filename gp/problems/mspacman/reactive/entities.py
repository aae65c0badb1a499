"""The things that a reactive program can name, and where each one is."""

import numpy as np
from numba import njit

from emulator.chance import CHANCE
from emulator.mspacman.maze import MAX_NODES, NO_NODE, PILL, SUPER_PILL
from emulator.mspacman.observation import GHOSTS
from emulator.records import Record, layout
from gp.problems.mspacman.perception.maze_tables import NODE_BITS
from gp.problems.mspacman.perception.tracking import SIGHT, is_edible, tables_of

# The ghosts come first, by their own numbers.
MSPACMAN, FRUIT, CLOSEST_BLUE, FURTHEST_BLUE = range(GHOSTS, GHOSTS + 4)
CLOSEST_PILL, FURTHEST_PILL, CLOSEST_SUPER_PILL, FURTHEST_SUPER_PILL = range(GHOSTS + 4, GHOSTS + 8)
ENTITIES = GHOSTS + 8
UNKNOWN = -2
NOTHING = 2**30
FARTHEST = 255  # tiles

MEMORY = layout(
    sight=SIGHT,
    pill_nodes=(np.int64, ENTITIES),  # found when first asked for, until she moves on or eats
    last_distances=(np.float64, (ENTITIES, ENTITIES)),  # as msp-closer? last saw them
    variables=(np.float64, 2),
    wakes_at=np.int64,
    chance=CHANCE,
)


@njit
def node_of(memory: Record, entity: int) -> int:
    """Return NO_NODE for what is absent, or in the house."""
    sight = memory.sight
    if entity < GHOSTS:
        return sight.ghost_nodes[entity]
    if entity < CLOSEST_BLUE:
        return sight.here if entity == MSPACMAN else sight.fruit_node
    if entity < CLOSEST_PILL:
        return _blue_ghost(sight, entity == FURTHEST_BLUE)
    if memory.pill_nodes[entity] == UNKNOWN:
        kind = PILL if entity < CLOSEST_SUPER_PILL else SUPER_PILL
        memory.pill_nodes[entity] = _pill(
            sight, kind, entity == FURTHEST_PILL or entity == FURTHEST_SUPER_PILL
        )
    return memory.pill_nodes[entity]


@njit
def pixel_of(memory: Record, entity: int, node: int) -> tuple[float, float]:
    sight = memory.sight
    if entity > FRUIT:
        return float(tables_of(sight).x[node]), float(tables_of(sight).y[node])
    actor = sight.ghosts[entity] if entity < GHOSTS else sight.mspacman if entity == MSPACMAN else sight.fruit
    return float(actor.x), float(actor.y)


@njit
def _rank(tiles: int, node: int, furthest: bool) -> np.int32:
    """The wanted one has the lowest rank."""
    return np.int32((FARTHEST - tiles if furthest else tiles) << NODE_BITS | node)


@njit
def _pill(sight: Record, kind: int, furthest: bool) -> int:
    distance, best = tables_of(sight).distance[sight.here], np.int32(NOTHING)
    for node in range(MAX_NODES):
        rank = _rank(distance[node], node, furthest)
        best = min(best, rank if sight.pills[node] == kind else np.int32(NOTHING))
    return NO_NODE if best == NOTHING else int(best) % (1 << NODE_BITS)


@njit
def _blue_ghost(sight: Record, furthest: bool) -> int:
    best = np.int32(NOTHING)
    for number in range(GHOSTS):
        node = sight.ghost_nodes[number]
        if node != NO_NODE and is_edible(sight.ghosts[number]):
            best = min(best, _rank(tables_of(sight).distance[sight.here, node], node, furthest))
    return NO_NODE if best == NOTHING else int(best) % (1 << NODE_BITS)
