"""Points, pills, lives and levels, which the arcade game and the cartridge count alike."""

import numpy as np
from numba import njit

from emulator.chance import seed_chance
from emulator.mspacman.builtin.state import GAME_OVER, LEVEL_CLEARED
from emulator.mspacman.maze import MAX_NODES, NO_DIRECTION, NO_PILL, SUPER_PILL
from emulator.records import Record, copy_record

PILL_POINTS = np.array([0, 10, 50])  # by NO_PILL, PILL and SUPER_PILL
FIRST_GHOST_POINTS = 200
EXTRA_LIFE_SCORE = 10_000


@njit
def reset_game(game: Record, seed: int, level: int, lives: int, last_level: int) -> None:
    seed_chance(game.chance, seed)
    game.score = game.frames = game.frames_since_pill = game.clock = 0
    game.over = game.extra_life_given = False
    counts = game.counts
    counts.pills = counts.super_pills = counts.ghosts = counts.fruit = counts.deaths = 0
    game.stick = NO_DIRECTION
    game.level, game.lives, game.last_level = level, lives, last_level


@njit
def set_out(game: Record, maze: Record) -> None:
    copy_record(game.maze, maze)
    game.pills = game.maze.pills
    game.pills_eaten = game.pills_left = game.fruit.last_entry = 0
    for node in range(MAX_NODES):
        game.pills_left += game.pills[node] != NO_PILL


@njit(forceinline=True)
def take_pill(game: Record) -> int:
    """Return the kind of the one under her."""
    pill = game.pills[game.player.node]
    game.pills[game.player.node] = NO_PILL
    game.pills_left, game.pills_eaten, game.frames_since_pill = game.pills_left - 1, game.pills_eaten + 1, 0
    game.counts.pills += 1
    game.counts.super_pills += pill == SUPER_PILL
    game.score += PILL_POINTS[pill]
    return pill


@njit(forceinline=True)
def count_ghost(game: Record) -> None:
    game.ghost_points = max(FIRST_GHOST_POINTS, 2 * game.ghost_points)
    game.score += game.ghost_points
    game.counts.ghosts += 1


@njit
def award_extra_life(game: Record) -> None:
    if game.score >= EXTRA_LIFE_SCORE and not game.extra_life_given:
        game.extra_life_given = True
        game.lives += 1


@njit
def count_level_or_death(game: Record) -> None:
    """At the end of the pause that follows either."""
    if game.phase == LEVEL_CLEARED:
        game.level += 1
    else:
        game.lives -= 1
        game.counts.deaths += 1
    if game.level > game.last_level or game.lives == 0:
        game.phase, game.over = GAME_OVER, True
