"""The reader against the cartridge's RAM, over the first eight levels of one game.

The RAM addresses are those of Anand and others, "Unsupervised State Representation Learning in Atari" (2019),
with a few more found by watching.
"""

import random
from collections import Counter, defaultdict
from itertools import permutations

import numpy as np
import pytest

pytest.importorskip("ale_py")

from emulator.mspacman.atari import reader as reading
from emulator.mspacman.atari.console import ACTIONS, Console
from emulator.mspacman.atari.picture import COLUMNS, observed_x, observed_y
from emulator.mspacman.atari.reader import NEW_MAZE, PLAYING, READER, learn_maze
from emulator.mspacman.maze import DOWN, LEFT, NO_NODE, RIGHT, SUPER_PILL, TILE, UP, node_at
from emulator.mspacman.observation import ABSENT, BLUE, EYES, FLASHING, NORMAL, OBSERVATION
from emulator.records import blank
from gp.interpreters.compiled.cache import CachedKernel

read_screen = CachedKernel(reading.read_screen)

MAZE, PHASE, HER_HEADING, EATEN, LIVES = 0, 39, 56, 119, 123
GHOST_X, HER_X, FRUIT_X, X_TO_Y = (9, 8, 7, 6), 10, 11, 6
GHOST_STATE, IS_BLUE = (4, 3, 2, 1), 0x80
IN_PLAY = 255
HEADINGS = (UP, RIGHT, DOWN, LEFT)
PILLS = (154, 150, 158, 154)
LEVELS = 8


def place(ram, address):
    return observed_x(int(ram[address]) - 12), observed_y(int(ram[address + X_TO_Y]) + 1)


def is_near(actor, ram, address):
    x, y = place(ram, address)
    width = COLUMNS * TILE
    return min((actor.x - x) % width, (x - actor.x) % width) <= TILE and abs(actor.y - y) <= TILE


def ghosts_near(ghosts, ram):
    """Nothing in a picture tells blue ghosts apart, so those may change places."""
    blue = [number for number in range(4) if ghosts[number].look in (BLUE, FLASHING)]
    near = [is_near(ghosts[number], ram, GHOST_X[number]) for number in range(4) if number not in blue]
    orders = (
        [is_near(ghosts[a], ram, GHOST_X[b]) for a, b in zip(blue, order, strict=True)]
        for order in permutations(blue)
    )
    return near + max(orders, key=sum)


def toward_a_pill(observation):
    maze = observation.maze
    here = node_at(maze, observation.mspacman.x, observation.mspacman.y)
    neighbours = maze.neighbour.tolist()
    waiting, seen = [(node, way) for way, node in enumerate(neighbours[here])], {here, NO_NODE}
    for node, way in waiting:
        if node not in seen:
            if observation.pills[node]:
                return way
            seen.add(node)
            waiting += [(onward, way) for onward in neighbours[node]]
    return LEFT


def frames_of_a_game():
    """Yield each frame's state, observation and RAM. She makes for the pills, and is given lives for ever."""
    console, reader, observation = Console(), blank(READER), blank(OBSERVATION)
    ale, chance, stick = console.ale, random.Random(1), LEFT
    levels = eaten = detour = 0
    while levels < LEVELS:
        ram = ale.getRAM()  # a picture shows what the frame before worked out
        ale.setRAM(LIVES, ram[LIVES] & 0xF0 | 2)
        ale.act(ACTIONS[stick])
        ale.getScreen(reader.frame.screen)
        state = read_screen(reader, observation)
        if state == NEW_MAZE:
            learn_maze(reader, observation)
        elif state == PLAYING and chance.random() < 0.7:
            # Detours, or she would die the same way for ever.
            detour = detour - 1 if detour else 20 * (chance.random() < 0.01)
            stick = chance.randrange(4) if detour else toward_a_pill(observation)
        levels, eaten = levels + (ram[EATEN] < eaten), ram[EATEN]
        yield state, observation, ram
        assert ale.getEpisodeFrameNumber() < 100_000


@pytest.fixture(scope="module")
def game():
    """Return whether each reading was right, by topic and maze, and what else was seen."""
    right, seen = defaultdict(list), defaultdict(Counter)
    for frame, (state, observation, ram) in enumerate(frames_of_a_game()):
        maze, her = int(ram[MAZE]), observation.mspacman
        right["pauses", maze].append((state == PLAYING) == (ram[PHASE] == IN_PLAY))
        if state == NEW_MAZE:
            pills = observation.maze.pills
            seen["pills"][maze, np.count_nonzero(pills), np.count_nonzero(pills == SUPER_PILL)] += 1
        if ram[PHASE] != IN_PLAY or frame % 5:
            continue
        right["actors", maze] += [is_near(her, ram, HER_X), *ghosts_near(observation.ghosts, ram)]
        if ram[FRUIT_X] or observation.fruit.look != ABSENT:
            right["actors", maze].append(
                observation.fruit.look != ABSENT and is_near(observation.fruit, ram, FRUIT_X)
            )
            seen["fruit"][int(observation.fruit_points)] += 1
        right["paths", maze].append(node_at(observation.maze, *place(ram, HER_X)) != NO_NODE)
        right["pills", maze].append(abs(PILLS[maze] - int(ram[EATEN]) - observation.pills_left) <= 1)
        right["headings", maze].append(her.heading == HEADINGS[ram[HER_HEADING] & 3])
        for ghost, address in zip(observation.ghosts, GHOST_STATE, strict=True):
            seen["looks"][int(ghost.look)] += 1
            right["looks", maze].append((ghost.look in (BLUE, FLASHING)) == bool(ram[address] & IS_BLUE))
            if ghost.look == NORMAL and node_at(observation.maze, ghost.x, ghost.y) != NO_NODE:
                right["headings", maze].append(ghost.heading == HEADINGS[ram[address] & 3])
    return right, seen


@pytest.mark.parametrize("maze", range(4))
@pytest.mark.parametrize(
    ("topic", "share"),
    [("actors", 0.99), ("paths", 1), ("pills", 0.99), ("looks", 0.99), ("headings", 0.98), ("pauses", 0.97)],
)
def test_readings_agree_with_the_ram(game, topic, share, maze):
    right = game[0][topic, maze]
    assert len(right) > 500
    assert np.mean(right) >= share


def test_each_maze_has_its_pills(game):
    assert set(game[1]["pills"]) == {(maze, pills, 4) for maze, pills in enumerate(PILLS)}


def test_every_look_and_fruit_is_known(game):
    assert set(game[1]["looks"]) == {NORMAL, BLUE, FLASHING, EYES}
    assert set(game[1]["fruit"]) - {0} == {100, 200, 500, 700, 1000, 2000, 5000}
