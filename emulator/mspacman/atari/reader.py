"""From the cartridge's pictures, one frame after another, to the observation."""

import numpy as np
from numba import njit

from emulator.mspacman.atari.picture import (
    BACKGROUND,
    COLUMNS,
    FRUIT_ICON_LEFT,
    FRUIT_ICON_TOP,
    HER_COLOUR,
    LEAD,
    SPRITE_HEIGHT,
    SPRITE_WIDTH,
    START_SAMPLE,
    WALL_SAMPLE,
    WHITE,
    observed_x,
    observed_y,
    pill_pixel,
)
from emulator.mspacman.atari.plan import read_maze, read_scenery
from emulator.mspacman.atari.sprites import FRAME, find_sprites
from emulator.mspacman.atari.tracking import TRACKS, follow
from emulator.mspacman.maze import (
    CENTRE_X,
    CENTRE_Y,
    MAX_NODES,
    NO_NODE,
    NO_PILL,
    STEP_X,
    STEP_Y,
    SUPER_PILL,
    TILE,
    node_at,
)
from emulator.mspacman.observation import ABSENT, GHOSTS
from emulator.records import Record, layout

PLAYING, PAUSED, NEW_MAZE = range(3)

STILL_FRAMES = 6  # with no ghost moving, after which the game has paused
BLINK_FRAMES = 8  # for which a super pill is dark
BITE = 2  # in the observation's pixels: how near she comes to a pill to eat it
SUPER_BITE = 2 * TILE
FRUIT_POINTS = ((35, 100), (33, 200), (61, 500), (38, 700), (46, 1000), (36, 2000), (30, 5000))  # by pixels

READER = layout(
    frame=FRAME,  # the caller fills `frame.screen`
    tracks=TRACKS,
    wall_colour=np.uint8,  # each maze has its own
    dark_frames=(np.uint8, MAX_NODES),  # of super pills
)


@njit
def read_screen(reader: Record, observation: Record) -> int:
    """Bring the observation up to date. After NEW_MAZE, call `learn_maze`. A game starts with a blank reader."""
    screen, tracks = reader.frame.screen, reader.tracks
    if screen[WALL_SAMPLE] != reader.wall_colour:
        return NEW_MAZE if screen[WALL_SAMPLE] != WHITE and screen[START_SAMPLE] == HER_COLOUR else PAUSED
    find_sprites(reader.frame)
    follow(tracks, reader.frame)
    _place(observation.mspacman, tracks.mspacman)
    for number in range(GHOSTS):
        _place(observation.ghosts[number], tracks.ghosts[number])
    _read_fruit(reader, observation)
    _read_pills(reader, observation)
    _lead(observation.mspacman)
    return PLAYING if tracks.still < STILL_FRAMES else PAUSED


def learn_maze(reader: Record, observation: Record) -> None:
    screen = reader.frame.screen
    observation.maze = read_maze(screen)
    observation.pills = observation.maze.pills
    reader.frame.scenery, reader.wall_colour = read_scenery(screen), screen[WALL_SAMPLE]
    reader.tracks.still, reader.dark_frames = STILL_FRAMES, 0


@njit
def _place(actor: Record, track: Record) -> None:
    actor.x, actor.y = observed_x(track.left), observed_y(track.top)
    actor.heading, actor.look = track.heading, track.look


@njit
def _lead(her: Record) -> None:
    her.x = (her.x + LEAD * STEP_X[her.heading]) % (COLUMNS * TILE)
    her.y += LEAD * STEP_Y[her.heading]


@njit
def _read_fruit(reader: Record, observation: Record) -> None:
    fruit, track = observation.fruit, reader.tracks.fruit
    if track.look == ABSENT:
        observation.fruit_points = 0
    elif observation.fruit_points == 0:
        observation.fruit_points = _fruit_points(reader.frame)
    _place(fruit, track)
    if node_at(observation.maze, fruit.x, fruit.y) == NO_NODE:  # it bounces out of its corridor
        fruit.y = (fruit.y - CENTRE_Y + TILE) // (2 * TILE) * 2 * TILE + CENTRE_Y


@njit
def _fruit_points(frame: Record) -> int:
    """Know the fruit by its picture below the maze, which nothing covers."""
    lit = 0
    for y in range(FRUIT_ICON_TOP, FRUIT_ICON_TOP + SPRITE_HEIGHT):
        for x in range(FRUIT_ICON_LEFT, FRUIT_ICON_LEFT + SPRITE_WIDTH):
            lit += frame.screen[y, x] != 0
    for pixels, points in FRUIT_POINTS:
        if pixels == lit:
            return points
    return 0


@njit
def _read_pills(reader: Record, observation: Record) -> None:
    left = 0
    for node in range(observation.maze.nodes):
        kind = observation.maze.pills[node]
        if kind != NO_PILL:
            is_there = _is_pill_there(reader, observation, node)
            observation.pills[node] = kind if is_there else NO_PILL
            left += is_there
    observation.pills_left = left


@njit(forceinline=True)
def _is_pill_there(reader: Record, observation: Record, node: int) -> bool:
    """A pill under a sprite stays as it was, unless she has come near enough to eat it."""
    maze, her = observation.maze, observation.mspacman
    column, row = maze.column[node], maze.row[node]
    colour = reader.frame.screen[pill_pixel(column, row)]
    if colour == reader.wall_colour:
        reader.dark_frames[node] = 0
        return True
    if observation.pills[node] == NO_PILL:
        return False
    gap = abs(her.x - column * TILE - CENTRE_X) + abs(her.y - row * TILE - CENTRE_Y)
    if maze.pills[node] != SUPER_PILL:
        return colour != BACKGROUND and gap > BITE
    reader.dark_frames[node] = reader.dark_frames[node] + 1 if colour == BACKGROUND else 0
    return reader.dark_frames[node] <= BLINK_FRAMES and not (reader.tracks.turned_blue and gap <= SUPER_BITE)
