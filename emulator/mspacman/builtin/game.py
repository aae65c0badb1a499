"""The course of a game: its lives, levels and pauses, and the order of events within a frame.

The parts of a frame that LLVM would leave as calls are marked `forceinline`: calls cost a third of the time.
"""

from numba import njit

from emulator.mspacman.builtin.collisions import NOBODY, touching_ghost
from emulator.mspacman.builtin.counting import (
    award_extra_life,
    count_ghost,
    count_level_or_death,
    reset_game,
    set_out,
)
from emulator.mspacman.builtin.fruit import remove_fruit, run_fruit
from emulator.mspacman.builtin.ghosts import move_eyes, move_ghosts, reset_ghosts
from emulator.mspacman.builtin.house import move_in_house, release_by_idling, release_by_pills
from emulator.mspacman.builtin.levels import LAST_LEVEL_WITH_SLOW_ZONES, SLOW_ZONES
from emulator.mspacman.builtin.modes import flash, reset_modes, run_fright_timer, run_mode_timer, update_elroy
from emulator.mspacman.builtin.motion import TICKS_PER_FRAME, note_sighting
from emulator.mspacman.builtin.planning import plan_turns
from emulator.mspacman.builtin.player import move_player, reset_player
from emulator.mspacman.builtin.state import (
    DYING,
    EATEN,
    GHOST_EATEN,
    LEVEL_CLEARED,
    PLAYING,
    READY,
    RETURNING,
)
from emulator.mspacman.maze import MAX_NODES
from emulator.mspacman.mazes import MAZES, maze_of_level
from emulator.mspacman.observation import GHOSTS
from emulator.records import Record

LIVES = 3
ENDLESS = 2**62  # levels

# Two pauses count the beats of a clock that never stops, so their first beat may come up to 5 frames early.
BEAT_FRAMES = 6
READY_FRAMES = 20 * BEAT_FRAMES
GHOST_EATEN_FRAMES = 10 * BEAT_FRAMES
DYING_FRAMES = 220
LEVEL_CLEARED_FRAMES = 240


@njit
def new_game(game: Record, seed: int, level: int = 1, lives: int = LIVES, last_level: int = ENDLESS) -> None:
    """Start a game, whatever the record held before."""
    reset_game(game, seed, level, lives, last_level)
    start_level(game)


@njit
def in_play(game: Record) -> bool:
    """Return whether the next frame is one of play, and not of a pause."""
    return game.phase == PLAYING


@njit(forceinline=True)
def step(game: Record, stick: int) -> None:
    """Run one frame, of play or of a pause, with the stick held in a direction or at NO_DIRECTION."""
    if game.over:
        return
    game.stick = stick
    game.clock += 1
    is_pause = game.phase != PLAYING
    if not is_pause:
        game.frames += 1
        game.frames_since_pill += 1
    if not is_pause or game.phase == GHOST_EATEN:
        _run_frame(game)
    if is_pause:
        game.pause_frames -= 1
        if game.pause_frames == 0:
            end_pause(game)


@njit
def start_level(game: Record) -> None:
    """Set out the maze of `game.level`."""
    game.maze_index = maze_of_level(game.level)
    set_out(game, MAZES[game.maze_index])
    for node in range(MAX_NODES):
        game.slow_zone[node] = SLOW_ZONES[game.maze_index, node] and game.level <= LAST_LEVEL_WITH_SLOW_ZONES
    for who in range(GHOSTS):
        game.ghosts[who].pill_count = 0
    game.uses_shared_count = False
    start_life(game)


@njit
def start_life(game: Record) -> None:
    reset_player(game)
    reset_ghosts(game)
    reset_modes(game)
    remove_fruit(game.fruit)
    game.idle_frames = game.shared_count = 0
    game.house_moves = True
    game.phase, game.pause_frames = READY, READY_FRAMES - game.clock % BEAT_FRAMES


@njit
def _run_frame(game: Record) -> None:
    game.idle_frames += 1
    for _ in range(TICKS_PER_FRAME):
        move_eyes(game)
        if game.phase == PLAYING:
            _collide(game)
        if game.phase == PLAYING:
            move_player(game)
            update_elroy(game)
            move_ghosts(game)
            run_fright_timer(game)
            release_by_pills(game)
    release_by_idling(game)
    if game.phase == PLAYING:
        move_in_house(game)
        run_mode_timer(game)
        flash(game)
        run_fruit(game)
    plan_turns(game)
    _close_frame(game)


@njit(forceinline=True)
def _collide(game: Record) -> None:
    who = touching_ghost(game)
    if who == NOBODY:
        return
    if game.ghosts[who].frightened:
        game.ghosts[who].activity = EATEN
        count_ghost(game)
        game.phase, game.pause_frames = GHOST_EATEN, GHOST_EATEN_FRAMES - game.clock % BEAT_FRAMES
    else:
        game.phase, game.pause_frames = DYING, DYING_FRAMES


@njit(forceinline=True)
def _close_frame(game: Record) -> None:
    note_sighting(game.player)
    for who in range(GHOSTS):
        note_sighting(game.ghosts[who])
    award_extra_life(game)
    if game.pills_left == 0:  # even if a ghost caught her on the tick after the last pill
        game.phase, game.pause_frames = LEVEL_CLEARED, LEVEL_CLEARED_FRAMES


@njit
def end_pause(game: Record) -> None:
    if game.phase == LEVEL_CLEARED or game.phase == DYING:
        count_level_or_death(game)
    if game.phase == LEVEL_CLEARED:
        start_level(game)
    elif game.phase == DYING:
        game.uses_shared_count = True
        start_life(game)
    elif not game.over:
        game.phase = PLAYING
        for who in range(GHOSTS):
            if game.ghosts[who].activity == EATEN:
                game.ghosts[who].activity = RETURNING
