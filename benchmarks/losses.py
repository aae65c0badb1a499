"""Where a program loses lives and points on `builtin`. Arguments: a program, and how many games."""

import sys

import numpy as np
from numba import njit

from benchmarks.harness import report
from benchmarks.instrumented import instrumented
from emulator.mspacman.builtin import in_play, step
from emulator.mspacman.builtin.collisions import touching_ghost
from emulator.mspacman.builtin.state import DYING

LEVELS = 64
CLEARED, GHOST_POINTS, FRUIT_POINTS, LIVES_LOST = range(4)
CAUSES = (
    "during or just after a fright",
    "in scatter mode",
    "just after the ghosts reverse",
    "in a tunnel",
    "by Elroy",
    "in a plain chase",
)
FIELDS = {"by_level": (np.int64, (LEVELS, 4)), "by_cause": (np.int64, len(CAUSES)), "calm": np.int64}


@njit
def move_and_count(game, stick):
    """`calm` counts the frames of this life since any ghost was last blue."""
    was_dying, score, level = game.phase == DYING, game.score, game.level
    fruit_was_shown, counts = game.fruit.points_frames > 0, game.by_level[min(level, LEVELS - 1)]
    if in_play(game):
        game.calm = 0 if game.fright_ticks else game.calm + 1
    step(game, stick)
    counts[CLEARED] += game.level > level
    if game.score - score >= 100:
        is_fruit = game.fruit.points_frames > 0 and not fruit_was_shown
        counts[FRUIT_POINTS if is_fruit else GHOST_POINTS] += game.score - score
    if game.phase == DYING and not was_dying:
        counts[LIVES_LOST] += 1
        game.by_cause[cause_of_death(game, game.calm)] += 1
        game.calm = 0


@njit
def cause_of_death(game, calm):
    """Return the place of the first of CAUSES that holds."""
    first, second = (420, 1620) if game.level < 5 else (300, 1500)
    has_reversed = 0 <= game.mode_frames - first < 90 or 0 <= game.mode_frames - second < 90
    in_tunnel = not 16 <= game.player.x < 208 and game.maze.node[game.player.y // 8, -1] >= 0
    by_elroy = game.elroy != 0 and touching_ghost(game) == 0
    return np.argmax(np.array([calm < 45, game.scatter != 0, has_reversed, in_tunnel, by_elroy, True]))


def main(name="champion-builtin", games=100):
    (play, game), games = instrumented(name, FIELDS, step=move_and_count), int(games)
    outcomes = list(map(play, range(games)))
    report("Mean score", f"{np.mean([each.score for each in outcomes]):,.0f}")
    report("Games that a budget ended", f"{np.mean([each.counters['stopped'] for each in outcomes]):.0%}")
    for count, cause in sorted(zip(game.by_cause, CAUSES, strict=True), reverse=True):
        report(f"Lives lost {cause}", f"{count / games:.2f} a game")
    for level in range(1, 22):
        cleared, ghosts, fruit, lives = game.by_level[level] if level < 21 else game.by_level[level:].sum(0)
        each = max(cleared, 1)
        figures = (
            f"{lives / each:.2f} lives lost, {ghosts / each:,.0f} for ghosts, {fruit / each:,.0f} for fruit"
        )
        report(f"Level {level}{'+' * (level == 21)}, cleared {cleared} times", figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
