"""The screen reader: pictures of the arcade game in, observations out. Described in docs/screen.md.

Make a reader with `blank(READER)` and call `reset_reader`. All but `read_rgb` can be called from a kernel.
"""

import numpy as np
from numba import njit

from emulator.mspacman.maze import MAX_NODES, NO_NODE, NO_PILL, node_at
from emulator.mspacman.mazes import MAZES
from emulator.mspacman.observation import ABSENT, GHOSTS, NORMAL
from emulator.mspacman.screen.display import BLACK, COLOURS, HEIGHT, PALETTE, WIDTH, check_picture
from emulator.mspacman.screen.fruit import find_fruit, follow_fruit, show_fruit
from emulator.mspacman.screen.ghosts import BARELY_SEEN, find_ghosts, follow_ghosts, show_ghosts
from emulator.mspacman.screen.planes import INDICES, PLANES, update_planes
from emulator.mspacman.screen.scenery import (
    NO_MAZE,
    SCENE,
    read_dots,
    read_super_pills,
    recognise_maze,
    set_pill,
    set_scene,
)
from emulator.mspacman.screen.search import (
    WINDOW,
    count_colour,
    is_certain,
    is_possible,
    search_everywhere,
    search_near,
)
from emulator.mspacman.screen.shapes import HER, MOUTHS
from emulator.mspacman.screen.tracks import (
    FOLLOWED,
    MSPACMAN,
    TRACK,
    TRACKS,
    UNKNOWN,
    accept,
    expect,
    forget_track,
    heading_along_lane,
    lose,
    note_motion,
    reach_of,
)
from emulator.mspacman.screen.twins import TWINS
from emulator.records import Record, copy_record, layout

HALF_OF_HER = 55  # yellow pixels
OPEN_MOUTH = 5  # black pixels; her eye has fewer

FRAMES_PER_LOOK = 2  # often enough to follow everyone: she moves about two pixels in that time

READER = layout(
    tracks=(TRACK, TRACKS),
    window=WINDOW,
    twins=TWINS,
    flash_is_white=np.int64,
    fruit_kind=np.int64,
    fruit_hidden_looks=np.int64,  # in a row
    best_view_of_fruit=np.int64,  # the pixels from which its kind was told
    has_palette=np.int64,
    scene=SCENE,
    planes=PLANES,
)


@njit
def reset_reader(reader: Record) -> None:
    """Get ready for a new game. The palette stays as it was set, and is PALETTE if it never was."""
    reader.scene.maze_index, reader.scene.has_walls = NO_MAZE, False
    reader.twins.knows_face = reader.flash_is_white = False
    if not reader.has_palette:
        reader.has_palette = True
        for colour in range(COLOURS):
            reader.planes.colour_of[colour] = colour


@njit
def set_palette(reader: Record, rgb: np.ndarray) -> None:
    """Say what a picture's indices stand for, as an (N, 3) uint8 array. Each gets the nearest arcade colour."""
    if rgb.shape[0] > INDICES or rgb.shape[1] != PALETTE.shape[1]:
        raise ValueError("A palette is at most 256 rows of red, green and blue.")
    for index in range(INDICES):
        reader.planes.colour_of[index] = _nearest_colour(rgb[index]) if index < len(rgb) else BLACK
    reader.has_palette = reader.planes.is_stale = True


@njit
def read_screen(reader: Record, picture: np.ndarray, observation: Record) -> bool:
    """Bring an observation up to date from a C-contiguous uint8 picture of shape (288, 224).

    Return whether it shows play: a maze, Ms. Pac-Man and a ghost. With no maze the observation is left alone.
    """
    check_picture(picture)
    scene, planes = reader.scene, reader.planes
    maze = recognise_maze(scene, planes, picture)
    if maze == NO_MAZE:
        return False
    if maze != scene.maze_index:
        set_scene(scene, planes, maze)
        for who in range(TRACKS):
            forget_track(reader.tracks[who])
    read_dots(scene, planes, picture)
    read_super_pills(scene, planes, picture)
    update_planes(planes, picture)
    _track_actors(reader)
    _show_her(reader, picture, observation)
    show_ghosts(reader, observation)
    show_fruit(reader, observation)
    _show_scene(scene, observation)
    return _is_play(reader)


def read_rgb(reader: Record, rgb: np.ndarray, observation: Record) -> bool:
    """As `read_screen`, for a uint8 array of shape (288, 224, 3). It sets the reader's palette to PALETTE."""
    if rgb.shape != (HEIGHT, WIDTH, 3):
        raise ValueError(
            f"An arcade picture has the shape {(HEIGHT, WIDTH, 3)}, and this one has {rgb.shape}."
        )
    set_palette(reader, PALETTE)
    return read_screen(reader, _indexed(rgb), observation)


@njit
def _indexed(rgb: np.ndarray) -> np.ndarray:
    picture = np.empty((HEIGHT, WIDTH), np.uint8)
    for y in range(HEIGHT):
        for x in range(WIDTH):
            picture[y, x] = _nearest_colour(rgb[y, x])
    return picture


@njit
def _nearest_colour(rgb: np.ndarray) -> int:
    nearest, least = BLACK, np.inf
    for colour in range(COLOURS):
        distance = np.int64(0)
        for gun in range(3):
            distance += (np.int64(rgb[gun]) - np.int64(PALETTE[colour, gun])) ** 2
        if distance < least:
            nearest, least = colour, float(distance)
    return nearest


@njit
def _track_actors(reader: Record) -> None:
    for who in range(TRACKS):
        expect(reader.tracks[who])
    _follow_her(reader)
    follow_ghosts(reader)
    find_ghosts(reader)
    follow_fruit(reader)
    find_fruit(reader)


@njit
def _follow_her(reader: Record) -> None:
    track, who, shape = reader.tracks[MSPACMAN], np.int64(MSPACMAN), np.int64(HER)
    if track.state != UNKNOWN:
        match = search_near(reader, who, shape, track.aim_x, track.aim_y, reach_of(track), np.int64(0))
        if is_certain(match) or (track.state == FOLLOWED and is_possible(match)):
            accept(track, match)
        else:
            lose(track)
    if track.own < HALF_OF_HER:  # she may be hidden, or something else yellow taken for her
        match = search_everywhere(reader, who, shape)
        if is_certain(match) and match.own > track.own + BARELY_SEEN:
            accept(track, match)
            track.jumped, track.heading = True, _facing(reader.planes, track)


@njit
def _facing(planes: Record, track: Record) -> int:
    best, most = heading_along_lane(track), OPEN_MOUTH - 1
    for side in range(len(MOUTHS)):
        dark = count_colour(planes, np.int64(BLACK), MOUTHS[side], track.x, track.y)
        if dark > most:
            best, most = side, dark
    return best


@njit
def _show_her(reader: Record, picture: np.ndarray, observation: Record) -> None:
    track, actor = reader.tracks[MSPACMAN], observation.mspacman
    if track.state == FOLLOWED:
        note_motion(track)
        node = node_at(MAZES[reader.scene.maze_index], track.x, track.y)
        if node != NO_NODE and track.own:  # she hides the pill that she has just eaten
            set_pill(reader.scene, reader.planes, picture, np.int64(node), np.int64(NO_PILL))
    actor.x, actor.y, actor.heading = track.shown_x, track.y, track.heading
    actor.look = ABSENT if track.state == UNKNOWN else NORMAL


@njit
def _show_scene(scene: Record, observation: Record) -> None:
    if observation.maze.key != MAZES[scene.maze_index].key:
        copy_record(observation.maze, MAZES[scene.maze_index])
    left = 0
    for node in range(MAX_NODES):
        observation.pills[node] = scene.pills[node]
        left += scene.pills[node] != NO_PILL
    observation.pills_left = left


@njit
def _is_play(reader: Record) -> bool:
    ghosts = 0
    for who in range(GHOSTS):
        ghosts += reader.tracks[who].state == FOLLOWED
    return ghosts > 0 and reader.tracks[MSPACMAN].state == FOLLOWED
