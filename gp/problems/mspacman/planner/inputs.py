"""What a planner's tree can read of a position, and of the way there. Distances are in tiles, through the maze."""

import numpy as np

from emulator.mspacman.builtin.state import LEVEL_CLEARED, ROAMING
from emulator.mspacman.maze import NO_DIRECTION
from emulator.mspacman.observation import GHOSTS
from gp.problems.mspacman.perception.tracking import tables_of
from gp.problems.mspacman.planner.measuring import FAR, ghost_tiles_to, nearest_super_pill, tiles_to
from gp.problems.mspacman.planner.memory import FRUIT, PILLS, PREY
from gp.trees.primitives import World

NEAR = 12  # tiles
TICKS_A_TILE = 13  # roughly, when she chases a blue ghost


def points(memory: World) -> float:
    """Points scored on the way, in hundreds."""
    return (memory.position.score - memory.start.score) / 100


def pills_eaten(memory: World) -> float:
    """Pills eaten on the way, super pills included."""
    return memory.position.counts.pills - memory.start.counts.pills


def super_pills_eaten(memory: World) -> float:
    """Super pills eaten on the way."""
    return memory.position.counts.super_pills - memory.start.counts.super_pills


def fright_spent(memory: World) -> float:
    """Seconds of fright that those super pills were good for."""
    eaten = memory.position.counts.super_pills - memory.start.counts.super_pills
    return eaten * memory.sight.rules.fright_frames / 60


def ghosts_eaten(memory: World) -> float:
    """Ghosts eaten on the way."""
    return memory.position.counts.ghosts - memory.start.counts.ghosts


def fruit_eaten(memory: World) -> float:
    """Fruit eaten on the way."""
    return memory.position.counts.fruit - memory.start.counts.fruit


def reversals(memory: World) -> float:
    """How often she turned back on the way."""
    return memory.move.totals.reversals - memory.search.move.totals.reversals


def exposure(memory: World) -> float:
    """The sum of 10 / (1 + distance²), over each move on the way and each ghost that could hurt her."""
    return memory.move.totals.exposure - memory.search.move.totals.exposure


def slips(memory: World) -> float:
    """The sum, over the moves on the way, of the chance in percent that a sticky stick comes too late."""
    return memory.move.totals.slips - memory.search.move.totals.slips


def risk(memory: World) -> float:
    """On the cartridge, the sum of 10 / (1 + (distance / 4)²), for each move and ghost that could be there by then."""
    return memory.move.totals.risk - memory.search.move.totals.risk


def safe_moves(memory: World) -> float:
    """On the cartridge, how many moves she makes before any ghost could meet her, whichever way it turns."""
    return memory.move.totals.safe_moves - memory.search.move.totals.safe_moves


def is_cleared(memory: World) -> float:
    """1 if no pill is left, else 0."""
    return memory.position.phase == LEVEL_CLEARED


def pill_distance(memory: World) -> float:
    """Distance to the nearest pill; to a super pill when only those are left; or 0."""
    return memory.move.distances[PILLS]


def pill_approach(memory: World) -> float:
    """Tiles that the way took her nearer to the nearest pill, less those that it took her further."""
    return memory.move.totals.approaches[PILLS] - memory.search.move.totals.approaches[PILLS]


def fruit_approach(memory: World) -> float:
    """The same for the fruit."""
    return memory.move.totals.approaches[FRUIT] - memory.search.move.totals.approaches[FRUIT]


def prey_approach(memory: World) -> float:
    """The same for the nearest blue ghost."""
    return memory.move.totals.approaches[PREY] - memory.search.move.totals.approaches[PREY]


def super_pill_distance(memory: World) -> float:
    """Distance to the nearest super pill, or 50."""
    return nearest_super_pill(memory)


def prey_slack(memory: World) -> float:
    """Tiles that she could run before the fright ends, beyond those to each blue ghost, summed."""
    reach, slack = memory.position.fright_ticks / TICKS_A_TILE, 0.0
    for who in range(GHOSTS):
        ghost = memory.position.ghosts[who]
        if ghost.frightened and ghost.activity == ROAMING:
            slack += max(0.0, reach - tiles_to(memory, ghost.node))
    return slack / 10


def ghost_distance(memory: World) -> float:
    """How far the nearest ghost that could hurt her has to come without reversing, up to 12."""
    nearest = NEAR
    for who in range(GHOSTS):
        nearest = min(nearest, memory.arrivals[who])
    return nearest


def second_ghost_distance(memory: World) -> float:
    """The same for the second nearest, up to 24."""
    nearest = second = 2 * NEAR
    for who in range(GHOSTS):
        nearest, second = min(nearest, memory.arrivals[who]), min(second, max(nearest, memory.arrivals[who]))
    return second


def junction_lead(memory: World) -> float:
    """By how many tiles she is nearer to the next junction ahead than any such ghost, from -3 to 3."""
    tables, her = tables_of(memory.sight), memory.position.player
    node, heading, tiles = np.int64(her.node), np.int64(her.facing), 0
    while tables.only_exit[node, heading] != NO_DIRECTION and tiles < FAR:
        heading = np.int64(tables.only_exit[node, heading])
        node, tiles = np.int64(tables.maze.neighbour[node, heading]), tiles + 1
    lead = 3
    for who in range(GHOSTS):
        lead = min(lead, ghost_tiles_to(memory, who, node) - tiles)
    return max(-3, lead)


def ghost_spread(memory: World) -> float:
    """The mean distance between two ghosts, of those in the maze."""
    total = pairs = 0
    for who in range(GHOSTS):
        for other in range(who):
            one, two = memory.position.ghosts[who], memory.position.ghosts[other]
            if one.activity == two.activity == ROAMING:
                total += tables_of(memory.sight).distance[np.uint16(one.node), np.uint16(two.node)]
                pairs += 1
    return total / max(1, pairs)


def idle_seconds(memory: World) -> float:
    """Seconds since she last ate a pill."""
    return memory.position.frames_since_pill / 60


INPUTS = (
    points,
    pills_eaten,
    super_pills_eaten,
    fright_spent,
    ghosts_eaten,
    fruit_eaten,
    reversals,
    exposure,
    slips,
    is_cleared,
    pill_distance,
    pill_approach,
    fruit_approach,
    prey_approach,
    super_pill_distance,
    prey_slack,
    ghost_distance,
    second_ghost_distance,
    junction_lead,
    ghost_spread,
    idle_seconds,
)
