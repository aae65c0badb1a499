"""Plays the builtin machine, draws it, reads the pictures, and compares the reading with `observe`."""

import random
from collections import Counter, deque

import numpy as np

from emulator.mspacman.builtin import GAME, in_play, new_game, observe, step
from emulator.mspacman.builtin.game import start_level
from emulator.mspacman.builtin.state import DYING, LEVEL_CLEARED
from emulator.mspacman.maze import NO_DIRECTION, NO_NODE, node_at
from emulator.mspacman.observation import ABSENT, OBSERVATION
from emulator.mspacman.screen import drawing
from emulator.mspacman.screen import reader as reading
from emulator.mspacman.screen.drawing import blank_picture
from emulator.mspacman.screen.reader import READER, reset_reader
from emulator.records import blank
from gp.interpreters.compiled.cache import CachedKernel, specialised

# Or each process that runs a test would take half a minute to compile them.
draw, read_screen = CachedKernel(drawing.draw), CachedKernel(reading.read_screen)
read_rgb = specialised(reading.read_rgb, "cached", read_screen=read_screen)

FIRST_LEVELS = (1, 2, 4, 5, 7, 10, 14, 18)  # every maze in every colour scheme, and every fruit
PIXELS_ALLOWED = 2


def greedy_stick(game, goal):
    """Head for the nearest pill, blue ghost or `goal`, whatever lies in the way."""
    neighbours = game.maze.neighbour.tolist()
    wanted = {int(ghost["node"]) for ghost in game.ghosts if ghost["frightened"]} | {goal}
    if goal == NO_NODE:
        wanted |= set(np.flatnonzero(game.pills).tolist())
    queue, reached = deque([(int(game.player.node), NO_DIRECTION)]), {int(game.player.node), NO_NODE}
    while queue:
        node, first = queue.popleft()
        if node in wanted and first != NO_DIRECTION:
            return first
        for side, further in enumerate(neighbours[node]):
            if further not in reached:
                reached.add(further)
                queue.append((further, side if first == NO_DIRECTION else first))
    return NO_DIRECTION


def frames_of(level, seed, frames):
    """Yield a game after each frame, pauses included. She never runs out of lives."""
    game, chance = blank(GAME), random.Random(seed)
    new_game(game, seed)
    game.level = level
    start_level(game)
    stick, node, goal = NO_DIRECTION, NO_NODE, NO_NODE
    while game.frames < frames:
        if game.player.node != node:
            node = game.player.node
            if node == goal or game.phase == DYING:
                goal = NO_NODE
            elif chance.random() < 0.005:
                goal = chance.choice(np.flatnonzero(game.maze.column < 0).tolist())  # in a tunnel
            elif chance.random() < 0.05 and game.fruit.x > 0:
                goal = node_at(game.maze, game.fruit.x, game.fruit.y)
            stick = greedy_stick(game, goal)
        game.lives = 3
        step(game, stick)
        yield game


def actors_of(observation):
    return [observation.mspacman.item(), *observation.ghosts.tolist(), observation.fruit.item()]


def fault_of(true, read):
    (x, y, heading, look), (read_x, read_y, read_heading, read_look) = true, read
    if look != read_look:
        return "look"
    if max(abs(x - read_x), abs(y - read_y)) > PIXELS_ALLOWED:
        return "place"
    return "heading" if heading != read_heading else None


def survey(frames_a_game, every=1, seed=0, drawn=draw, note=None):
    """Return counts of what was shown, and of what was misread, on frames of play."""
    shown, misread = Counter(), Counter()
    reader, picture, true, read = blank(READER), blank_picture(), blank(OBSERVATION), blank(OBSERVATION)
    for level in FIRST_LEVELS:
        reset_reader(reader)
        true.maze.key = 0
        for game in frames_of(level, seed + level, frames_a_game):
            shown["deaths"] += game.phase == DYING and game.pause_frames == 1
            shown["level changes"] += game.phase == LEVEL_CLEARED and game.pause_frames == 1
            if game.clock % every:
                continue
            drawn(game, picture)
            is_play = read_screen(reader, picture, read)
            if not in_play(game):
                continue
            observe(game, true)
            shown["frames"] += 1
            misread["frames"] += not is_play or read.maze.key != true.maze.key
            misread["pills"] += not np.array_equal(read.pills, true.pills)
            shown["fruit"] += true.fruit.look != ABSENT
            misread["fruit"] += read.fruit_points != true.fruit_points
            for who, (actor, seen) in enumerate(zip(actors_of(true), actors_of(read), strict=True)):
                if actor[-1] == seen[-1] == ABSENT:
                    continue
                shown.update(["actors", ("look", actor[-1])])
                shown["in tunnels"] += not 0 <= actor[0] < 224
                if fault := fault_of(actor, seen):
                    misread.update(["actors", fault])
                    if note:
                        note(game, who, fault, actor, seen)
    return shown, misread
