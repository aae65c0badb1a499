"""Distances through the maze, for users' own primitives."""

from numba import njit

from emulator.mspacman.maze import NO_NODE
from emulator.records import Record
from gp.problems.mspacman.perception.maze_tables import UNREACHABLE
from gp.problems.mspacman.perception.tracking import tables_of


@njit(boundscheck=True)
def tiles_between(memory: Record, node: int, other: int) -> int:
    return (
        UNREACHABLE
        if node == NO_NODE or other == NO_NODE
        else int(tables_of(memory.sight).distance[node, other])
    )
