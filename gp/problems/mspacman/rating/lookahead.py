"""How many tiles she can survive in one direction, if the ghosts follow their chase rules."""

import numpy as np
from numba import njit

from emulator.mspacman.builtin.planning import AHEAD_X, AHEAD_Y, INKY_LEAD, PINKY_LEAD, SUE_SHY_DISTANCE
from emulator.mspacman.maze import NO_DIRECTION, NO_NODE, SUPER_PILL, reverse
from emulator.mspacman.observation import BLINKY, GHOSTS, INKY, PINKY, SUE
from emulator.records import Record, layout
from gp.problems.mspacman.perception.maze_tables import bearing
from gp.problems.mspacman.perception.rules import HER_TILE
from gp.problems.mspacman.perception.tracking import tables_of
from gp.problems.mspacman.rating.threats import her_time_to_leave
from gp.problems.mspacman.rating.timing import NEVER

HORIZON = 24  # tiles
BRIEF_ESCAPE = 20  # what reaching a super pill is worth where it hardly turns the ghosts blue
LASTING_FRIGHT = 100  # frames
MOST_MOVES = 100  # tried in one search
MARGIN = 10  # of time, for what the model leaves out

CHASER = layout(node=np.uint16, exit=np.uint16, leaves=np.int32)
MOMENT = layout(
    node=np.uint16,
    heading=np.uint16,
    behind=np.uint16,  # the node that she came from
    tried=np.int16,
    time=np.int64,
    ghosts=(CHASER, GHOSTS),
)
LOOKAHEAD = layout(path=(MOMENT, HORIZON + 1), knows_start=np.bool_)  # each moment is her entry into a tile


@njit
def survival(lookahead: Record, threats: Record, sight: Record, direction: int) -> int:
    """Search depth first. She never turns back, and a super pill counts as an escape."""
    tables, path, rules = tables_of(sight), lookahead.path, sight.rules
    if not lookahead.knows_start:
        _begin(path[0], threats, sight)
        lookahead.knows_start = True
    depth = deepest = 0
    onward, stay = direction, her_time_to_leave(sight, direction)
    for _ in range(MOST_MOVES):
        if _move(
            tables, threats, path[np.uint32(depth)], path[np.uint32(depth + 1)], np.uint16(onward), stay
        ):
            depth += 1
            deepest = max(deepest, depth)
        while depth > 0 and path[np.uint32(depth)].tried == 4:
            depth -= 1
        now = path[np.uint32(depth)]
        pill = sight.pills[now.node]
        if depth == 0 or depth == HORIZON:
            break
        if pill == SUPER_PILL:
            if rules.fright_frames >= LASTING_FRIGHT:
                return HORIZON
            deepest = max(deepest, BRIEF_ESCAPE)
        onward = _next_exit(tables, now)
        # Just after a reversal she is held to her course, and too late to cut a corner.
        cuts_corner = onward != now.heading and not (depth == 1 and direction == reverse(path[0].heading))
        stay = rules.eating[pill] + (rules.her_corner if cuts_corner else HER_TILE)
    return deepest


@njit
def _begin(now: Record, threats: Record, sight: Record) -> None:
    tables = tables_of(sight)
    now.node, now.heading, now.behind, now.time = sight.here, sight.mspacman.heading, sight.behind, 0
    for number in range(GHOSTS):
        threat, ghost = threats.ghosts[number], now.ghosts[number]
        if threat.node == NO_NODE:
            ghost.node, ghost.exit, ghost.leaves = tables.maze.door, 0, NEVER
        else:
            ghost.node, ghost.exit, ghost.leaves = threat.node, threat.heading, threat.leaves
            if not threat.committed:
                ghost.exit = _ghost_exit(
                    tables,
                    threats,
                    number,
                    ghost.node,
                    ghost.exit,
                    now.behind,
                    now.heading,
                    now.ghosts[BLINKY].node,
                )


@njit(forceinline=True)
def _next_exit(tables: Record, now: Record) -> int:
    """Return her next untried way on from this moment, and note when none is left."""
    onward = tables.only_exit[now.node, now.heading]
    if onward != NO_DIRECTION:
        now.tried = 4
        return onward
    onward = _open_from(tables, now, now.tried)
    now.tried = _open_from(tables, now, onward + 1)
    return onward


@njit
def _open_from(tables: Record, now: Record, direction: int) -> int:
    while direction < 4 and (
        direction == reverse(now.heading) or tables.maze.neighbour[now.node, direction] == NO_NODE
    ):
        direction += 1
    return direction


@njit(forceinline=True)
def _move(tables: Record, threats: Record, now: Record, then: Record, onward: int, stay: int) -> bool:
    """Let the ghosts move while she crosses her tile, and say whether she gets into the next one alive."""
    ahead, time = np.uint16(tables.maze.neighbour[now.node, onward]), now.time + stay
    then.node, then.heading, then.behind, then.time, then.tried = ahead, onward, now.node, time, 0
    # Spelt out, so that each ghost gets code of its own with no test of who it is.
    caught = _chase(tables, threats, now, then, BLINKY) | _chase(tables, threats, now, then, PINKY)
    return not caught | _chase(tables, threats, now, then, INKY) | _chase(tables, threats, now, then, SUE)


@njit(forceinline=True)
def _chase(tables: Record, threats: Record, now: Record, then: Record, number: int) -> bool:
    """Move one ghost on from `now` to `then`, and say whether it catches her."""
    before, threat = now.ghosts[number], threats.ghosts[number]
    node, exit_, leaves = before.node, before.exit, np.int64(before.leaves)
    met = node == then.node
    while leaves <= then.time + MARGIN:
        node = np.uint16(tables.maze.neighbour[node, exit_])
        # It planned its way out of this tile half a tile ago, when she may have been a tile back.
        is_late = leaves - threat.tile_time // 2 >= now.time
        her_node, her_heading = now.node if is_late else now.behind, then.heading if is_late else now.heading
        exit_ = _ghost_exit(
            tables, threats, number, node, exit_, her_node, her_heading, then.ghosts[BLINKY].node
        )
        leaves += threat.tile_time
        met |= node == now.node
    after = then.ghosts[number]
    after.node, after.exit, after.leaves = node, exit_, leaves
    return (met | (node == then.node)) & (threat.harmless <= then.time + HER_TILE)


@njit(forceinline=True)
def _ghost_exit(
    tables: Record,
    threats: Record,
    number: int,
    node: int,
    heading: int,
    her_node: int,
    her_heading: int,
    blinky: int,
) -> np.uint16:
    """Return the way out for a ghost that has just come into a tile. One look-up has no branch to miss."""
    maze = tables.maze
    own_column, own_row = maze.column[node], maze.row[node]
    across, down = maze.column[her_node] - own_column, maze.row[her_node] - own_row
    if threats.own_targets and number == PINKY:
        across, down = across + PINKY_LEAD * AHEAD_X[her_heading], down + PINKY_LEAD * AHEAD_Y[her_heading]
    elif threats.own_targets and number == INKY:
        across = 2 * (across + INKY_LEAD * AHEAD_X[her_heading]) + own_column - maze.column[blinky]
        down = 2 * (down + INKY_LEAD * AHEAD_Y[her_heading]) + own_row - maze.row[blinky]
    elif threats.own_targets and number == SUE:
        is_shy = across * across + down * down < SUE_SHY_DISTANCE * SUE_SHY_DISTANCE
        across, down = -own_column if is_shy else across, maze.rows - own_row if is_shy else down
    return np.uint16(tables.ghost_exit[node, heading, bearing(across, down)])
