"""Set-ups shared by the tests of the builtin machine."""

from emulator.mspacman.builtin import GAME, in_play, new_game, observe, step
from emulator.mspacman.builtin.game import start_level
from emulator.mspacman.builtin.motion import put
from emulator.mspacman.builtin.state import ROAMING, WAITING
from emulator.mspacman.maze import DOWN, LEFT, NO_DIRECTION, PILL, RIGHT, UP
from emulator.mspacman.observation import OBSERVATION
from emulator.records import blank

FIRST_LEVEL_OF_MAZE = {1: 1, 2: 3, 3: 6, 4: 10}
LETTERS = {RIGHT: "R", DOWN: "D", LEFT: "L", UP: "U"}


def start(level=1, seed=0):
    """Return a game just before the first frame of play of a level."""
    game = blank(GAME)
    new_game(game, seed)
    game.level = level
    start_level(game)
    wait_out_pause(game)
    return game


def empty_stage(level=1, seed=0):
    """Return a game with no pills to eat and all ghosts kept at home, Blinky too, who then never leaves."""
    game = start(level, seed)
    game.pills[:] = 0
    for ghost in game.ghosts:
        put(game.maze, ghost, 111, 116, UP)
        ghost.activity = WAITING
    game.uses_shared_count = True
    game.idle_frames = -(10**9)
    return game


def run(game, frames, stick=NO_DIRECTION):
    for _ in range(frames):
        step(game, stick)


def frames_until(game, condition, stick=NO_DIRECTION, limit=5000):
    for frames in range(limit):
        if condition():
            return frames
        step(game, stick)
    raise AssertionError(f"nothing happened in {limit} frames")


def wait_out_pause(game):
    return frames_until(game, lambda: in_play(game) or game.over)


def centre(column, row):
    return column * 8 + 3, row * 8 + 4


def pixel(actor):
    return int(actor.x), int(actor.y)


def tile(actor):
    return int(actor.x) >> 3, int(actor.y) >> 3


def put_player(game, at, facing):
    put(game.maze, game.player, *at, facing)


def put_ghost(game, who, at, facing, activity=ROAMING):
    """Put a ghost in the maze, planning to go straight on, and return it."""
    ghost = game.ghosts[who]
    put(game.maze, ghost, *at, facing)
    ghost.activity, ghost.plan, ghost.next_node = activity, facing, ghost.node
    return ghost


def feed(game, pill=PILL):
    """Put her on a pill in row 23 of maze 1, or 29 of the others, and run the frame in which she eats it."""
    put_player(game, centre(3, 23 if game.level <= 2 else 29), LEFT)
    game.pills[game.player.node] = pill
    game.player.ticks_to_lose = 0
    eaten = game.pills_eaten
    frames_until(game, lambda: game.pills_eaten > eaten)


def die(game):
    """Have Blinky catch her, and wait for the next life."""
    put_ghost(game, 0, pixel(game.player), LEFT).frightened = False
    step(game, NO_DIRECTION)
    wait_out_pause(game)


def look_at(game):
    observation = blank(OBSERVATION)
    observe(game, observation)
    return observation
