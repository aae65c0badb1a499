"""Bringing the shadow into line with an observation. What the screen does not show is kept as it was."""

import numpy as np
from numba import njit

from emulator.mspacman.builtin.fruit import FRUIT_POINTS, follow_route, kind_worth, start_route
from emulator.mspacman.builtin.game import end_pause, in_play, start_level, start_life
from emulator.mspacman.builtin.house import CEILING_Y, DOOR_X, DOOR_Y, FLOOR_Y, HOME_X
from emulator.mspacman.builtin.modes import FLASHING_TICKS, start_fright
from emulator.mspacman.builtin.motion import DELTA_X, DELTA_Y, SCREEN_WIDTH, past_centre, put
from emulator.mspacman.builtin.planning import plan_turns
from emulator.mspacman.builtin.player import START_X, START_Y
from emulator.mspacman.builtin.routes import FIRST_WAY_OUT, WAYS
from emulator.mspacman.builtin.state import (
    EATEN,
    ENTERING,
    GHOST_EATEN,
    LEAVING,
    NO_FRUIT,
    PLAYING,
    RETURNING,
    ROAMING,
    WAITING,
)
from emulator.mspacman.maze import (
    DOWN,
    MAX_NODES,
    NO_NODE,
    NO_PILL,
    SUPER_PILL,
    TILE,
    node_at,
    reverse,
)
from emulator.mspacman.observation import ABSENT, BLINKY, BLUE, EYES, GHOSTS, INKY, NORMAL, SUE
from emulator.records import Record
from gp.problems.mspacman.perception.tracking import FRESH_LEVEL_PILLS, is_edible

HER, THE_FRUIT, THE_PILLS, PARTS = range(GHOSTS, GHOSTS + 4)  # after the ghosts' numbers
MOST_LEVELS_SKIPPED = 12  # within which every maze comes up


@njit(forceinline=True)
def disagreements(game: Record, observation: Record, slack: int) -> int:
    """Return a bit for each part that is not as seen, to within `slack` pixels."""
    parts = 0
    for part in range(PARTS):
        parts |= (not _agrees(game, observation, part, slack)) << part
    return parts


@njit(forceinline=True)
def is_where_seen(mover: Record, actor: Record, slack: int) -> bool:
    """Whoever is off the screen may be anywhere in the tunnel."""
    is_hidden = actor.look == ABSENT or not 0 <= actor.x < SCREEN_WIDTH
    return _pixels_from(actor, mover.x, mover.y) <= slack or is_hidden


@njit
def _pixels_from(actor: Record, x: int, y: int) -> int:
    return abs(actor.x - x) + abs(actor.y - y)


@njit(forceinline=True)
def _agrees(game: Record, observation: Record, part: int, slack: int) -> bool:
    if part == HER:
        return is_where_seen(game.player, observation.mspacman, slack)
    if part == THE_PILLS:
        return game.pills_left == observation.pills_left
    if part == THE_FRUIT:
        fruit, seen = game.fruit, observation.fruit
        if fruit.leg == NO_FRUIT or not 0 <= fruit.x < SCREEN_WIDTH:
            return seen.look == ABSENT
        return (
            _pixels_from(seen, fruit.x, fruit.y) <= slack
            and FRUIT_POINTS[fruit.kind] == observation.fruit_points
        )
    ghost, seen = game.ghosts[part], observation.ghosts[part]
    if slack == 0 or (seen.look == NORMAL and not ghost.frightened):
        return _is_as_seen(ghost, seen, slack)
    # In a picture, blue ghosts look alike and so do eyes, which are small and hard to place.
    is_seen = is_expected = False
    for who in range(GHOSTS):
        is_seen |= _is_as_seen(ghost, observation.ghosts[who], slack + (ghost.activity >= EATEN) * slack)
        is_expected |= _is_as_seen(game.ghosts[who], seen, slack + (seen.look == EYES) * slack)
    return is_seen and is_expected


@njit(forceinline=True)
def _is_as_seen(ghost: Record, seen: Record, slack: int) -> bool:
    look = EYES if ghost.activity >= EATEN else BLUE if ghost.frightened else NORMAL
    has_look = look == (BLUE if is_edible(seen) else seen.look)
    return seen.look == ABSENT or (has_look and is_where_seen(ghost, seen, slack))


@njit
def mend(game: Record, observation: Record, parts: int, slack: int, spare_fruit: Record) -> None:
    if parts != 1 << THE_FRUIT:
        _mend_course(game, observation)
    if parts >> THE_PILLS & 1:
        _mend_pills(game, observation)
    if parts >> HER & 1:
        _mend_her(game, observation.mspacman)
    if parts >> THE_FRUIT & 1:
        _mend_fruit(game, observation, spare_fruit)
    for who in range(GHOSTS):
        if parts >> who & 1:
            _mend_look(game, game.ghosts[who], observation.ghosts[who])
            _mend_place(game, who, observation.ghosts[who], slack)
    plan_turns(game)


@njit(forceinline=True)
def _mend_course(game: Record, observation: Record) -> None:
    """Begin a level or a life that the shadow missed, or end a pause that the game is not in."""
    is_new_level = observation.pills_left > game.pills_left + FRESH_LEVEL_PILLS
    for _ in range(MOST_LEVELS_SKIPPED):
        if is_new_level or observation.maze.key != game.maze.key:
            game.level, is_new_level = game.level + 1, False
            start_level(game)
    her, blinky = observation.mspacman, observation.ghosts[BLINKY]
    shows_start = max(_pixels_from(her, START_X, START_Y), _pixels_from(blinky, DOOR_X, DOOR_Y)) < TILE
    if shows_start and _pixels_from(her, game.player.x, game.player.y) >= TILE:
        game.uses_shared_count = True
        start_life(game)
    if game.phase == GHOST_EATEN:
        end_pause(game)
    elif not in_play(game):
        game.phase = PLAYING


@njit(forceinline=True)
def _mend_pills(game: Record, observation: Record) -> None:
    for node in range(MAX_NODES):
        if game.pills[node] == SUPER_PILL and observation.pills[node] == NO_PILL:
            start_fright(game)
        game.pills[node] = observation.pills[node]
    if observation.pills_left < game.pills_left:
        game.frames_since_pill = game.idle_frames = 0
    game.pills_eaten += game.pills_left - observation.pills_left
    game.pills_left = observation.pills_left


@njit(forceinline=True)
def _mend_her(game: Record, her: Record) -> None:
    """A place from which she would walk into a wall has been misread."""
    x, y, heading = np.int64(her.x), np.int64(her.y), np.int64(her.heading)
    node = node_at(game.maze, x, y)
    if node != NO_NODE and (past_centre(x, y, heading) <= 0 or game.maze.neighbour[node, heading] != NO_NODE):
        put(game.maze, game.player, x, y, heading)


@njit(forceinline=True)
def _mend_look(game: Record, ghost: Record, seen: Record) -> None:
    if seen.look == EYES and ghost.activity < EATEN:
        ghost.activity = RETURNING if ghost.activity == ROAMING else ENTERING
    elif seen.look != EYES:
        if ghost.activity >= EATEN:
            ghost.activity = LEAVING if ghost.activity == ENTERING else ROAMING
        ghost.frightened = is_edible(seen)
        if ghost.frightened and game.fright_ticks == 0:
            game.fright_ticks = FLASHING_TICKS // 8  # too short to count on


@njit(forceinline=True)
def _mend_place(game: Record, who: int, seen: Record, slack: int) -> None:
    """A turn that was guessed wrongly changes neither the phase of its speed pattern nor how far it has come."""
    ghost, maze = game.ghosts[who], game.maze
    x, y, heading = np.int64(seen.x), np.int64(seen.y), np.int64(seen.heading)
    if is_where_seen(ghost, seen, slack):
        return
    if DOOR_Y < y <= FLOOR_Y and HOME_X[INKY] <= x <= HOME_X[SUE]:
        is_waiting = x == HOME_X[who] and y >= CEILING_Y and (heading == DOWN or ghost.activity == WAITING)
        ghost.activity = ENTERING if seen.look == EYES else WAITING if is_waiting else LEAVING
        put(maze, ghost, x, y, heading)
        return
    further = past_centre(ghost.x, ghost.y, ghost.facing) - past_centre(x, y, heading)
    further = (further + TILE // 2) % TILE - TILE // 2
    if abs(further) <= slack:
        x, y = x + further * DELTA_X[heading], y + further * DELTA_Y[heading]
    node, is_past = node_at(maze, x, y), past_centre(x, y, heading) > 0
    if node == NO_NODE or past_centre(x, y, (heading + 1) % 4) != 0:
        return
    beside = maze.neighbour[node, heading if is_past else reverse(heading)]
    if beside != NO_NODE:
        put(maze, ghost, x, y, heading)
        ghost.activity = RETURNING if seen.look == EYES else ROAMING
        ghost.next_node, ghost.needs_plan = beside if is_past else node, True


@njit(forceinline=True)
def _mend_fruit(game: Record, observation: Record, tried: Record) -> None:
    """Find the moment of any route at which a fruit is nearest to the one seen. Routes share stretches."""
    fruit, seen = game.fruit, observation.fruit
    if seen.look == ABSENT:
        fruit.leg = NO_FRUIT
        return
    leg, least = fruit.leg % NO_FRUIT, np.inf
    tried.last_entry, tried.kind = fruit.last_entry, kind_worth(observation.fruit_points)
    for route in range(FIRST_WAY_OUT + WAYS):
        start_route(tried, game.maze_index, route)
        while follow_route(tried, game.maze_index):
            pixels = _pixels_from(seen, tried.x, tried.y) + 2 * (tried.facing != seen.heading)
            misfit = pixels + (tried.leg - leg) % NO_FRUIT / NO_FRUIT
            if misfit < least:
                game.fruit, least = tried, misfit
