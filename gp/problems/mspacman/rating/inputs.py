"""What a rating tree can read. Distances are in tiles, from the tile that the direction leads to."""

from emulator.mspacman.maze import NO_NODE, PILL, SUPER_PILL, reverse
from emulator.mspacman.observation import GHOSTS, NORMAL
from gp.problems.mspacman.perception.maze_tables import FAR, nearest_super_pill
from gp.problems.mspacman.perception.rules import HER_TILE
from gp.problems.mspacman.perception.tracking import fright_frames_left, tables_of
from gp.problems.mspacman.rating import food
from gp.problems.mspacman.rating.memory import arrivals_in, pill_distance_in, safe_area_in, survival_in
from gp.trees.primitives import World


def survival(memory: World) -> float:
    """How many tiles she can survive this way, up to 24, if the ghosts follow their chase rules."""
    return survival_in(memory)


def safe_tiles(memory: World) -> float:
    """How many tiles this way, up to 48, she can reach before any ghost could."""
    return safe_area_in(memory).tiles


def safe_depth(memory: World) -> float:
    """How far those safe tiles go."""
    return safe_area_in(memory).depth


def safe_pill_distance(memory: World) -> float:
    """Distance to a pill among the safe tiles, or 50."""
    return safe_area_in(memory).pill


def safe_super_pill_distance(memory: World) -> float:
    """Distance to a super pill among the safe tiles, or 50."""
    return safe_area_in(memory).super_pill


def pill_distance(memory: World) -> float:
    """Distance to the nearest pill; to a super pill when only those are left."""
    return pill_distance_in(memory)


def super_pill_distance(memory: World) -> float:
    """Distance to the nearest super pill, or 50."""
    return nearest_super_pill(tables_of(memory.sight), memory.ahead, memory.sight.pills)


def prey_distance(memory: World) -> float:
    """Distance to the nearest blue ghost that she has time to reach, or 50."""
    return food.nearest_prey(memory.sight, memory.ahead)


def fruit_distance(memory: World) -> float:
    """Distance to the fruit, or 50."""
    node = memory.sight.fruit_node
    return FAR if node == NO_NODE else int(tables_of(memory.sight).distance[memory.ahead, node])


def ghost_arrival(memory: World) -> float:
    """How soon a ghost could be there without reversing, in tiles of her own run, up to 50."""
    return min(FAR, arrivals_in(memory).arrival[memory.ahead] / HER_TILE)


def ghost_spread(memory: World) -> float:
    """The mean distance to the four ghosts, with 50 for each that is blue, eyes or at home."""
    sight, total = memory.sight, 0
    for number in range(GHOSTS):
        node = sight.ghost_nodes[number]
        is_about = node != NO_NODE and sight.ghosts[number].look == NORMAL
        total += int(tables_of(sight).distance[memory.ahead, node]) if is_about else FAR
    return total / GHOSTS


def is_reversal(memory: World) -> float:
    """1 if this direction is back the way that she came, else 0."""
    return memory.direction == reverse(memory.sight.mspacman.heading)


def is_pill(memory: World) -> float:
    """1 if the tile holds a pill, else 0."""
    return memory.sight.pills[memory.ahead] == PILL


def is_super_pill(memory: World) -> float:
    """1 if the tile holds a super pill, else 0."""
    return memory.sight.pills[memory.ahead] == SUPER_PILL


def super_pill_waste(memory: World) -> float:
    """If the tile holds a super pill, 10 for each ghost that it would not catch now, fading as she waits; else 0."""
    sight = memory.sight
    if sight.pills[memory.ahead] != SUPER_PILL or not food.is_worth_an_ambush(sight):
        return 0
    return 10 * (GHOSTS - food.catch(sight)) * food.patience(sight)


def prey_pull(memory: World) -> float:
    """1 if this way leads nearer to a blue ghost that she has time to reach, -1 if further; else 0."""
    return food.nearest_prey(memory.sight, memory.sight.here) - food.nearest_prey(memory.sight, memory.ahead)


def fruit_pull(memory: World) -> float:
    """The fruit's points, in thousands, if this way leads nearer to it; as much below 0 if further."""
    sight, distance = memory.sight, tables_of(memory.sight).distance
    if sight.fruit_node == NO_NODE:
        return 0
    nearer = int(distance[sight.fruit_node, sight.here]) - int(distance[sight.fruit_node, memory.ahead])
    return nearer * sight.fruit_points / 1000


def idle_seconds(memory: World) -> float:
    """Seconds since she last ate a pill."""
    return (memory.sight.frame - memory.sight.ate_at) / 60


def blue_seconds(memory: World) -> float:
    """Seconds until the blue ghosts turn back, as she counts them, or 0."""
    return fright_frames_left(memory.sight) / 60 if food.is_any_blue(memory.sight) else 0


def fright_seconds(memory: World) -> float:
    """How long a super pill lasts on this level."""
    return memory.sight.rules.fright_frames / 60


def pills_left(memory: World) -> float:
    """Pills left in the maze, in tens."""
    return memory.sight.pills_left / 10


INPUTS = (
    survival,
    safe_tiles,
    safe_depth,
    safe_pill_distance,
    safe_super_pill_distance,
    pill_distance,
    super_pill_distance,
    prey_distance,
    fruit_distance,
    ghost_arrival,
    ghost_spread,
    is_reversal,
    is_pill,
    is_super_pill,
    super_pill_waste,
    blue_seconds,
    fright_seconds,
    pills_left,
    idle_seconds,
    prey_pull,
    fruit_pull,
)
