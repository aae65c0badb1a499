"""The target, and the first step of the cheapest way to it."""

import math

import numpy as np
from numba import njit

from emulator.mspacman.maze import MAX_NODES, NO_DIRECTION, NO_NODE, NO_PILL, reverse
from emulator.mspacman.observation import GHOSTS
from emulator.records import Record, layout
from gp.problems.mspacman.perception.maze_tables import NODE_BITS
from gp.problems.mspacman.perception.tracking import SIGHT, is_edible, tables_of

LEAD = layout(estimate=np.float64, cost=np.float64, node=np.uint16, heading=np.uint16, first_step=np.int16)
MEMORY = layout(
    sight=SIGHT,
    weights=(np.float64, MAX_NODES),
    edible=(np.uint8, MAX_NODES),
    settled=(np.uint8, MAX_NODES),
    target=np.int64,
    leads=(LEAD, 4 * MAX_NODES),  # the open set: so few at a time that a scan beats a heap
    lead_count=np.int64,
)
NO_TARGET = 2**31 - 1


@njit
def choose_target(memory: Record) -> int:
    """Return the lightest tile with something to eat: the nearest of equals, then the first."""
    _mark_edible(memory)
    # Weights are never negative, so their bit patterns sort as they do, and integers vectorise.
    weights, heaviest = memory.weights.view(np.int64), np.iinfo(np.int64).max
    lightest = heaviest
    for node in range(MAX_NODES):
        weight = weights[node]
        lightest = min(lightest, weight if memory.edible[node] else heaviest)
    distance, best = tables_of(memory.sight).distance[memory.sight.here], np.int32(NO_TARGET)
    for node in range(MAX_NODES):
        rank = np.int32(distance[node] << NODE_BITS | node)
        best = min(
            best, rank if (memory.edible[node] != 0) & (weights[node] == lightest) else np.int32(NO_TARGET)
        )
    return NO_NODE if best == NO_TARGET else int(best) % (1 << NODE_BITS)


@njit
def _mark_edible(memory: Record) -> None:
    sight = memory.sight
    for node in range(MAX_NODES):
        memory.edible[node] = sight.pills[node] != NO_PILL
    for number in range(GHOSTS):
        if is_edible(sight.ghosts[number]) and sight.ghost_nodes[number] != NO_NODE:
            memory.edible[sight.ghost_nodes[number]] = True
    if sight.fruit_node != NO_NODE:
        memory.edible[sight.fruit_node] = True
    memory.edible[sight.here] = False


@njit
def first_step(memory: Record) -> int:
    """A*, from junction to junction. Entering a tile costs one more than its weight."""
    for node in range(MAX_NODES):
        memory.settled[node] = False
    memory.lead_count = 0
    _branch(memory, memory.sight.here, NO_DIRECTION, 0.0, NO_DIRECTION)
    while memory.lead_count:
        node, heading, cost, step = _take_best_lead(memory)
        if node == memory.target:
            return step
        if not memory.settled[node]:
            _branch(memory, node, reverse(heading), cost, step)
    return NO_DIRECTION


@njit
def _branch(memory: Record, node: int, back: int, cost: float, step: int) -> None:
    memory.settled[node] = True
    for direction in range(4):
        if direction != back and tables_of(memory.sight).maze.neighbour[node, direction] != NO_NODE:
            _follow_corridor(memory, node, direction, cost, direction if step == NO_DIRECTION else step)


@njit(forceinline=True)
def _follow_corridor(memory: Record, start: int, direction: int, cost: float, step: int) -> None:
    tables, node, heading = tables_of(memory.sight), np.uint16(start), np.uint16(direction)
    while True:
        node = np.uint16(tables.maze.neighbour[node, heading])
        cost += 1 + memory.weights[node]
        onward = tables.only_exit[node, heading]
        if memory.settled[node]:
            return
        if node == memory.target or onward == NO_DIRECTION:
            break
        heading = np.uint16(onward)
    lead = memory.leads[memory.lead_count]
    lead.node, lead.heading, lead.cost, lead.first_step = node, heading, cost, step
    lead.estimate = cost + tables.distance[memory.target, node]
    memory.lead_count += 1


@njit
def _take_best_lead(memory: Record) -> tuple[int, int, float, int]:
    best, least = 0, math.inf
    for index in range(memory.lead_count):
        if memory.leads[index].estimate < least:
            best, least = index, memory.leads[index].estimate
    lead = memory.leads[best]
    taken = lead.node, lead.heading, lead.cost, lead.first_step
    memory.lead_count -= 1
    memory.leads[best] = memory.leads[memory.lead_count]
    return taken
