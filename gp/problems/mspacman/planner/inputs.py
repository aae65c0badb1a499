"""What a planner's tree can read of a position, and of the move that led there.

Distances are in tiles, through the maze. Units make the inputs of like size, which tuning needs.
"""

import numpy as np

from emulator.mspacman.builtin.state import LEVEL_CLEARED, ROAMING
from emulator.mspacman.observation import GHOSTS
from gp.problems.mspacman.perception.tracking import tables_of
from gp.problems.mspacman.planner.memory import FRUIT, PILLS, PREY, SUPER_PILLS
from gp.problems.mspacman.planner.room import meeting_chance, room_left
from gp.trees.primitives import World

MOST_ROOM = 40


def points(memory: World) -> float:
    """Points that the move scored, in hundreds."""
    return memory.gains.points / 100


def pills_eaten(memory: World) -> float:
    """Pills that it ate, super pills included."""
    return memory.gains.eaten[PILLS]


def ghosts_eaten(memory: World) -> float:
    """Ghosts that it ate."""
    return memory.gains.eaten[PREY]


def fright_spent(memory: World) -> float:
    """If it ate a super pill, the seconds of fright that this is good for."""
    return memory.gains.eaten[SUPER_PILLS] * memory.sight.rules.fright_frames / 60


def prey_distance(memory: World) -> float:
    """If it ate one, the distances to the ghosts, summed, in tens. Each counts at most what she can run in a fright."""
    return memory.gains.prey_distance / 10


def pill_approach(memory: World) -> float:
    """Tiles that the move took her nearer to the nearest pill; to a super pill when only those are left."""
    return memory.gains.approaches[PILLS]


def super_pill_approach(memory: World) -> float:
    """The same for the nearest super pill."""
    return memory.gains.approaches[SUPER_PILLS]


def fruit_approach(memory: World) -> float:
    """The same for the fruit."""
    return memory.gains.approaches[FRUIT]


def prey_approach(memory: World) -> float:
    """The same for the nearest blue ghost."""
    return memory.gains.approaches[PREY]


def reversal(memory: World) -> float:
    """1 if the move turned her back, else 0."""
    return memory.gains.has_reversed


def slip(memory: World) -> float:
    """Ten times the chance that a sticky stick comes too late for the move."""
    return 10 * memory.gains.slip


def is_cleared(memory: World) -> float:
    """1 if no pill is left, else 0."""
    return memory.position.phase == LEVEL_CLEARED


def exposure(memory: World) -> float:
    """The sum of 30 / (1 + d²) over the ghosts that could hurt her, where each has d to come without reversing."""
    total = 0.0
    for who in range(GHOSTS):
        total += 30 / (1 + memory.arrivals[who] * memory.arrivals[who])
    return total


def ghost_distance(memory: World) -> float:
    """How far the nearest of those has to come, up to 6, in threes."""
    nearest = 6
    for who in range(GHOSTS):
        nearest = min(nearest, memory.arrivals[who])
    return nearest / 3


def second_ghost_distance(memory: World) -> float:
    """The same for the second nearest, up to 12, in fours."""
    nearest = second = 12
    for who in range(GHOSTS):
        nearest, second = min(nearest, memory.arrivals[who]), min(second, max(nearest, memory.arrivals[who]))
    return second / 4


def ghost_spread(memory: World) -> float:
    """The mean distance between two ghosts, of those in the maze, in tens."""
    total = pairs = 0
    for who in range(GHOSTS):
        for other in range(who):
            one, two = memory.position.ghosts[who], memory.position.ghosts[other]
            if one.activity == two.activity == ROAMING:
                total += tables_of(memory.sight).distance[np.uint16(one.node), np.uint16(two.node)]
                pairs += 1
    return total / max(1, pairs) / 10


def room(memory: World) -> float:
    """Tiles that she could reach over a tile before any ghost could hurt her there, up to 40, in tens."""
    return min(MOST_ROOM, room_left(memory)) / 10


def idle_time(memory: World) -> float:
    """Tens of seconds since she last ate a pill."""
    return memory.position.frames_since_pill / 600


def is_frightless(memory: World) -> float:
    """1 on a level whose frights last less than a second, else 0."""
    return memory.sight.rules.fright_frames < 60


def risk(memory: World) -> float:
    """The sum of 3 / (1 + (d / 4)²) over the ghosts that began the plan d from here, and could be here by now."""
    return 3 * meeting_chance(memory)


INPUTS = (
    points,
    pills_eaten,
    ghosts_eaten,
    fright_spent,
    prey_distance,
    pill_approach,
    super_pill_approach,
    fruit_approach,
    prey_approach,
    reversal,
    slip,
    is_cleared,
    exposure,
    ghost_distance,
    second_ghost_distance,
    ghost_spread,
    room,
    idle_time,
    is_frightless,
)
