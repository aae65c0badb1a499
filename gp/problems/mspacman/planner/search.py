"""A beam search (Lowerre, 1976) that rolls on with the game: each move that she makes adds a layer at the far end."""

import math

import numpy as np
from numba import njit

from emulator.mspacman.builtin.motion import is_at_edge
from emulator.mspacman.builtin.state import DYING, GHOST_EATEN, LEVEL_CLEARED
from emulator.mspacman.maze import NO_DIRECTION, NO_NODE, reverse
from emulator.records import Record, copy_record
from gp.interpreters.compiled.interpreter import run
from gp.interpreters.compiled.program import Program
from gp.problems.mspacman.options import MOST_WIDTH
from gp.problems.mspacman.perception.stepping import hold
from gp.problems.mspacman.perception.tracking import TURNS
from gp.problems.mspacman.planner.measuring import find_food, measure
from gp.problems.mspacman.planner.memory import LAYERS_KEPT

MOVE_FRAMES = 12  # about two tiles; shorter moves see less far for the same work
# A surprise often follows another, so a new search goes only half as deep, and then gains on her.
LAYERS_A_MOVE = 2
WIDER_IN_DANGER = 4  # times, when no plan survives; that is seldom, so it costs little
CLEARED = -1  # in place of a key


@njit(forceinline=True)
def choose_move(program: Program, memory: Record) -> None:
    """`memory.position` is where the move will begin."""
    search, settings = memory.search, memory.sight.settings
    copy_record(memory.start, memory.position)
    for times in (1, WIDER_IN_DANGER):
        layers, search.width = LAYERS_A_MOVE, min(times * settings.search_width, MOST_WIDTH)
        if search.is_stale or search.deepest == search.played:
            _restart(memory)
            layers = max(LAYERS_A_MOVE, settings.search_depth // 2)
        goal = min(search.deepest + layers, search.played + settings.search_depth)
        while search.deepest < goal and not search.is_stale:
            search.is_stale = not _deepen(program, memory)
        if not search.is_stale:
            break
    if search.deepest > search.played:
        _commit(search)
    else:  # every move is her last
        search.move.stick, search.move.until = NO_DIRECTION, memory.start.clock + 1


@njit
def _best_of(beam: Record) -> int:
    best = 0
    for place in range(1, beam.count):
        best = place if beam.worth[place] > beam.worth[best] or math.isnan(beam.worth[best]) else best
    return best


@njit(forceinline=True)
def _restart(memory: Record) -> None:
    search, beam = memory.search, memory.search.beams[0]
    search.played = search.deepest = 0
    search.is_stale = False
    beam.count, beam.worth[0] = 1, 0.0
    copy_record(beam.positions[0], memory.start)
    find_food(memory, search.move)
    search.move.x, search.move.y = memory.start.player.x, memory.start.player.y
    search.moves[0, 0] = search.move


@njit
def _first_move(search: Record, place: int) -> int:
    """Return where the next move of a plan is in its layer."""
    for layer in range(search.deepest, search.played + 1, -1):
        place = search.moves[np.uint32(layer % LAYERS_KEPT), np.uint32(place)].parent
    return place


@njit
def _commit(search: Record) -> None:
    """Take the first move of the best plan, and give up the plans that begin with another."""
    beam = search.beams[search.deepest % 2]
    chosen = _first_move(search, _best_of(beam))
    for place in range(beam.count):
        if _first_move(search, place) != chosen:
            beam.worth[place] = math.nan
    search.played += 1
    search.move = search.moves[search.played % LAYERS_KEPT, chosen]


@njit(forceinline=True)
def _deepen(program: Program, memory: Record) -> bool:
    """Try every move from every position of the beam. Return False, and keep the beam, if she survives none."""
    search, game = memory.search, memory.position
    beam, beyond = search.beams[search.deepest % 2], search.beams[1 - search.deepest % 2]
    beyond.count = 0
    for place in range(beam.count):
        if math.isnan(beam.worth[place]):
            continue
        before = beam.positions[place]
        her, sticks = before.player, 1 << before.player.facing
        for turn in TURNS:
            stick = (her.facing + turn) % 4
            if sticks >> stick & 1:
                copy_record(game, before)
                slip = _make_move(memory, stick)
                if turn == 0 and before.phase != LEVEL_CLEARED:
                    sticks = _turns_on_the_way(game.maze, her, game.player.node)
                if game.phase != DYING:
                    measure(memory, before, search.moves[search.deepest % LAYERS_KEPT, place], stick, slip)
                    worth = max(-math.inf, beam.worth[place] + run(program, memory))  # NaN is the lowest
                    _offer(memory, beyond, worth, place)
    search.deepest += beyond.count > 0
    return beyond.count > 0


@njit(forceinline=True)
def _turns_on_the_way(maze: Record, her: Record, end: int) -> int:
    """Return a bit for each stick that would take her off the straight way to `end`.

    She never turns back at the screen's edge, where she could not see what came of it.
    """
    node, back = her.node, reverse(her.facing)
    sticks = (maze.neighbour[node, back] != NO_NODE and not is_at_edge(maze, her.x)) << back
    while node != NO_NODE:
        for side in ((back + 1) % 4, (back + 3) % 4):
            sticks |= (maze.neighbour[node, side] != NO_NODE) << side
        node = NO_NODE if node == end else maze.neighbour[node, her.facing]
    return sticks


@njit(forceinline=True)
def _make_move(memory: Record, stick: int) -> float:
    """Return the chance that a sticky stick comes too late for it."""
    game, settings = memory.position, memory.sight.settings
    frames = MOVE_FRAMES * (game.phase != LEVEL_CLEARED)
    slip = 0.0 if stick == game.player.facing or settings.sticky == 0 else 1.0
    while slip and frames > 1 and game.player.facing != stick:
        hold(memory.shadow, game, stick, 1)
        frames, slip = frames - 1, slip * settings.sticky
    while frames:
        hold(memory.shadow, game, stick, frames)
        # She decides nothing during a pause, so the move lasts until a later decision can arrive.
        frames = game.pause_frames + settings.lag if game.phase == GHOST_EATEN else 0
    return slip


@njit(forceinline=True)
def _offer(memory: Record, beam: Record, worth: float, parent: int) -> None:
    """Keep the position if it is among the best, and better than any other with her on that tile and heading."""
    search, game = memory.search, memory.position
    key = CLEARED if game.phase == LEVEL_CLEARED else 4 * game.player.node + game.player.facing
    rival, has_twin = 0, False
    for place in range(beam.count):
        if beam.key[place] == key:
            rival, has_twin = place, True
            break
        rival = place if beam.worth[place] <= beam.worth[rival] else rival
    if not has_twin and beam.count < search.width:
        rival = beam.count
        beam.count += 1
    elif worth <= beam.worth[rival]:
        return
    beam.worth[rival], beam.key[rival] = worth, key
    copy_record(beam.positions[rival], game)
    memory.move.parent = parent
    search.moves[(search.deepest + 1) % LAYERS_KEPT, rival] = memory.move
