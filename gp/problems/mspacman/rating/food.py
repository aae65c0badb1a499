"""Distances to what she can eat."""

from numba import njit

from emulator.mspacman.maze import NO_NODE
from emulator.mspacman.observation import GHOSTS, NORMAL
from emulator.records import Record
from gp.problems.mspacman.perception.maze_tables import FAR, UNREACHABLE, nearest_of, nearest_super_pill
from gp.problems.mspacman.perception.tracking import fright_frames_left, is_edible, tables_of

SHORTEST_HUNT, LONGEST_WAIT = 100, 1200  # frames
FRAMES_A_TILE = 7  # roughly, when she chases a blue ghost


@njit
def nearest_pill(sight: Record, start: int) -> int:
    """Super pills count only when nothing else is left."""
    if sight.pills_left <= sight.super_pills_left:
        return nearest_super_pill(tables_of(sight), start, sight.pills)
    return nearest_of(tables_of(sight).distance[start], sight.pills)


@njit
def nearest_prey(sight: Record, start: int) -> int:
    """Only a blue ghost that she has time to reach is prey."""
    distance, nearest = tables_of(sight).distance, FAR
    for number in range(GHOSTS):
        node = sight.ghost_nodes[number]
        if node != NO_NODE and is_edible(sight.ghosts[number]):
            in_time = distance[sight.here, node] * FRAMES_A_TILE < fright_frames_left(sight)
            nearest = min(nearest, distance[start, node] if in_time else FAR)
    return nearest


@njit
def is_any_blue(sight: Record) -> bool:
    found = False
    for number in range(GHOSTS):
        found |= is_edible(sight.ghosts[number])
    return found


@njit
def is_worth_an_ambush(sight: Record) -> bool:
    return sight.rules.fright_frames >= SHORTEST_HUNT


@njit
def patience(sight: Record) -> float:
    """Return 1, falling to 0 as she goes without a pill, so that no ambush lasts for ever."""
    return max(0.0, 1 - (sight.frame - sight.ate_at) / LONGEST_WAIT)


@njit
def catch(sight: Record) -> int:
    """Return how many ghosts she would eat, nearest first, if they all turned blue now."""
    distance = tables_of(sight).distance
    at, tiles_left, eaten = sight.here, sight.rules.fright_frames // FRAMES_A_TILE, 0  # a bit for each ghost
    for count in range(GHOSTS):
        prey, nearest = 0, UNREACHABLE
        for number in range(GHOSTS):
            node = sight.ghost_nodes[number]
            is_free = node != NO_NODE and sight.ghosts[number].look == NORMAL and not eaten >> number & 1
            if is_free and distance[at, node] < nearest:
                prey, nearest = number, distance[at, node]
        tiles_left -= 2 * nearest  # they run away at over half her speed
        if tiles_left < 0:
            return count
        at, eaten = sight.ghost_nodes[prey], eaten | 1 << prey
    return GHOSTS
