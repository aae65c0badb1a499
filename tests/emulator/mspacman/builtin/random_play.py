"""Random play under checked invariants. Numba cannot compile the assertions that pytest rewrites in tests."""

from numba import njit

from emulator.chance import CHANCE, draw_below, seed_chance
from emulator.mspacman.builtin import step
from emulator.mspacman.builtin.state import NO_FRUIT, RETURNING, ROAMING
from emulator.mspacman.maze import NO_DIRECTION, NO_NODE, node_at
from emulator.mspacman.observation import GHOSTS
from emulator.records import blank


@njit
def check_invariants(game):
    assert node_at(game.maze, game.player.x, game.player.y) == game.player.node != NO_NODE
    for who in range(GHOSTS):
        ghost = game.ghosts[who]
        assert -16 <= ghost.x < 240
        if ghost.activity == ROAMING or ghost.activity == RETURNING:
            in_doorway = ghost.x == 111 and 92 <= ghost.y < 100
            assert in_doorway or node_at(game.maze, ghost.x, ghost.y) != NO_NODE
            assert in_doorway or ghost.x % 8 == 3 or ghost.y % 8 == 4
        assert game.fright_ticks > 0 or not ghost.frightened
    assert game.fruit.leg == NO_FRUIT or node_at(game.maze, game.fruit.x, game.fruit.y) != NO_NODE
    assert game.ghost_points <= 1600


@njit
def play_at_random(game, hand, frames):
    stick = NO_DIRECTION
    for _ in range(frames):
        if game.over:
            return
        if draw_below(hand, 12) == 0:
            stick = draw_below(hand, 5) - 1
        score = game.score
        step(game, stick)
        assert game.score >= score
        check_invariants(game)


def played(game, seed=0, frames=100_000):
    hand = blank(CHANCE)
    seed_chance(hand, seed)
    play_at_random(game, hand, frames)
    return game
