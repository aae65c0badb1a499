"""The routes that fruit walks. "L4 D3" is four tiles left, then three down."""

from itertools import product

import numpy as np

from emulator.mspacman.maze import DOWN, LEFT, RIGHT, UP
from emulator.records import Record, blank, layout

WAYS = 4  # in, and as many out, for each maze
MAX_ROUTE_TILES = 48

# By maze: the hidden tile where a way starts, and its moves to the lap's start.
WAYS_IN = (
    (
        ((28, 17), "L4 D3 L9 U3"),
        ((-1, 17), "R4 D6 R15 U3 L3 U3"),
        ((-1, 8), "R4 U4 R3 D4 R3 D3 R9 D6 L3"),
        ((28, 8), "L4 D9 L3 U3 L3 D3 L3"),
    ),
    (
        ((28, 23), "L4 U3 L8 U3 L1"),
        ((-1, 23), "R4 U3 R8 D3 R5 U6 L1"),
        ((-1, 1), "R7 D3 R3 D7 R9 D6 L3"),
        ((28, 1), "L7 D3 L3 D13 L3"),
    ),
    (
        ((28, 9), "L5 D2 L5 D6 L3"),
        ((-1, 9), "R5 D2 R14 D6 L3"),
        ((-1, 9), "R5 D2 R14 D6 L3"),
        ((28, 9), "L2 D5 L3 D3 L8"),
    ),
    (
        ((28, 16), "L4 D2 L3 D2 L6 U3"),
        ((-1, 16), "R4 D2 R3 D2 R6 D3 R3 U6"),
        ((-1, 13), "R4 U5 R3 U3 R3 D3 R3 D3 R6 D6 L3"),
        ((28, 13), "L4 U2 L3 D3 L3 D3 L3"),
    ),
)

LAP_START, LAP_END = (15, 17), (16, 17)
LAP_OF_HOUSE = "L6 U6 R9 D6 L2"

# By maze: the moves from the lap's end.
WAYS_OUT = (
    (
        "L1 D3 R9 U3 R4",
        "L4 D3 L9 U3 L4",
        "L7 U6 L6 U3 L4",
        "L1 D3 R9 U12 R4",
    ),
    (
        "D3 R8 D3 R4",
        "D6 L5 U3 L8 D3 L4",
        "L7 U13 L3 U3 L7",
        "D3 R5 U10 R5 U6 L5 U3 R7",
    ),
    (
        "L1 D3 R3 D3 R3 U3 R5 U11 R2",
        "L4 D3 L3 D3 L3 U3 L5 U11 L2",
        "L4 D3 L3 D3 L3 U3 L5 U11 L2",
        "L1 D3 R3 D3 R3 U6 L3 U6 R5 U2 R5",
    ),
    (
        "L1 D3 R6 U2 R3 U2 R4",
        "L4 D3 L6 U2 L3 U2 L4",
        "L7 U3 L3 U3 L3 D2 L4",
        "L1 D3 R6 U9 R3 D2 R4",
    ),
)

ROUTE = layout(column=np.int64, row=np.int64, tiles=np.int64, directions=(np.int8, MAX_ROUTE_TILES))


def _parse_route(start: tuple[int, int], moves: str) -> Record:
    letters = {"R": RIGHT, "D": DOWN, "L": LEFT, "U": UP}
    directions = [letters[move[0]] for move in moves.split() for _ in range(int(move[1:]))]
    route = blank(ROUTE)
    (route.column, route.row), route.tiles = start, len(directions)
    route.directions[: len(directions)] = directions
    return route


# By maze: its ways in, the lap, then its ways out.
ROUTES = np.array(
    [
        [_parse_route(*way) for way in (*ways_in, (LAP_START, LAP_OF_HOUSE), *product([LAP_END], ways_out))]
        for ways_in, ways_out in zip(WAYS_IN, WAYS_OUT, strict=True)
    ],
    ROUTE,
)
LAP_ROUTE = WAYS
FIRST_WAY_OUT = LAP_ROUTE + 1
