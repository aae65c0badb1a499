"""Draws a game of the builtin machine as the arcade would show it."""

import numpy as np
from numba import njit

from emulator.mspacman.builtin import state
from emulator.mspacman.builtin.counting import FIRST_GHOST_POINTS
from emulator.mspacman.builtin.fruit import FRUIT_POINTS, KINDS
from emulator.mspacman.builtin.game import DYING_FRAMES, LEVEL_CLEARED_FRAMES
from emulator.mspacman.maze import NO_PILL, SUPER_PILL, TILE
from emulator.mspacman.observation import GHOSTS
from emulator.mspacman.screen import display, sprites
from emulator.mspacman.screen.display import (
    BLACK,
    HEIGHT,
    MAZE_HEIGHT,
    MAZE_TOP,
    SCHEMES,
    SPRITE,
    SPRITE_LEFT,
    SPRITE_TOP,
    WIDTH,
    scheme_of_level,
)
from emulator.mspacman.screen.sprites import WALL_DOOR, WALL_EDGE, WALL_FILL, WALLS
from emulator.records import Record

BLINK_FRAMES = 10
RIPPLE_FRAMES = 8
WALL_FLASH_FRAMES = 12
FREEZE_FRAMES = 60  # for which everyone stands still after a death or the last pill
DEATH_POSE_FRAMES = 8
PIXELS_A_MOUTH_PHASE = 2
MOUTH_PHASES, DEATH_POSES = len(sprites.MOUTH_SLOPES), len(sprites.DEATH)
MOST_SPARE_LIVES = 5
MESSAGE_TOP = MAZE_TOP + 17 * TILE
FOOTER_TOP = HEIGHT - SPRITE

SCORE_TEXT, LEVEL_TEXT = sprites.text("SCORE", display.WHITE), sprites.text("LEVEL", display.WHITE)
READY_TEXT, GAME_OVER_TEXT = sprites.text("READY!", display.YELLOW), sprites.text("GAME  OVER", display.RED)
GHOST_POINTS = np.array(
    [sprites.points(FIRST_GHOST_POINTS << eaten, display.CYAN) for eaten in range(GHOSTS)]
)
FRUIT_POINT_SPRITES = np.array([sprites.points(number, display.WHITE) for number in FRUIT_POINTS])


def blank_picture() -> np.ndarray:
    return np.zeros((HEIGHT, WIDTH), np.uint8)


@njit
def draw(game: Record, picture: np.ndarray) -> None:
    """Fill a C-contiguous uint8 array of shape (288, 224) with indices into PALETTE."""
    display.check_picture(picture)
    _draw_walls(game, picture)
    _draw_pills(game, picture)
    _draw_margins(game, picture)
    if game.phase == state.GAME_OVER:
        _stamp(picture, GAME_OVER_TEXT, 9 * TILE, MESSAGE_TOP)
    elif game.phase == state.DYING and game.pause_frames < DYING_FRAMES - FREEZE_FRAMES:
        pose = (DYING_FRAMES - FREEZE_FRAMES - game.pause_frames) // DEATH_POSE_FRAMES
        if pose < DEATH_POSES:
            _draw_sprite(picture, sprites.DEATH[pose], game.player.x, game.player.y)
    elif _walls_are_flashing(game):
        _draw_player(game, picture)
    else:
        _draw_actors(game, picture)


@njit
def _walls_are_flashing(game: Record) -> bool:
    return game.phase == state.LEVEL_CLEARED and game.pause_frames < LEVEL_CLEARED_FRAMES - FREEZE_FRAMES


@njit
def _draw_walls(game: Record, picture: np.ndarray) -> None:
    scheme = scheme_of_level(game.level)
    fill, edge = np.uint8(SCHEMES[scheme, display.FILL]), np.uint8(SCHEMES[scheme, display.EDGE])
    if _walls_are_flashing(game) and game.pause_frames // WALL_FLASH_FRAMES % 2:
        fill, edge = np.uint8(BLACK), np.uint8(display.WHITE)
    picture[:MAZE_TOP] = picture[MAZE_TOP + MAZE_HEIGHT :] = BLACK
    walls = WALLS[game.maze_index].reshape(-1)
    pixels = picture[MAZE_TOP:].reshape(-1)
    for at in range(MAZE_HEIGHT * WIDTH):  # in sums and not a look-up, so that it is vectorised
        part = walls[at]
        pixels[at] = (
            (part == WALL_FILL) * fill + (part == WALL_EDGE) * edge + (part == WALL_DOOR) * display.PINK
        )


@njit
def _draw_pills(game: Record, picture: np.ndarray) -> None:
    colour = SCHEMES[scheme_of_level(game.level), display.PILLS]
    is_dark = game.phase != state.READY and game.clock // BLINK_FRAMES % 2 == 1
    for node in range(game.maze.nodes):
        pill = game.pills[node]
        if pill == NO_PILL or (pill == SUPER_PILL and is_dark):
            continue
        left, top = game.maze.column[node] * TILE, MAZE_TOP + game.maze.row[node] * TILE
        margin = 0 if pill == SUPER_PILL else display.PILL_OFFSET
        for y in range(margin, TILE - margin):
            for x in range(margin, TILE - margin):
                picture[top + y, left + x] = colour * sprites.PILL_TILES[pill, y, x]


@njit
def _draw_margins(game: Record, picture: np.ndarray) -> None:
    _stamp(picture, SCORE_TEXT, 2 * TILE, 1)
    _draw_number(picture, game.score, 6 * TILE)
    _stamp(picture, LEVEL_TEXT, 21 * TILE, 1)
    _draw_number(picture, game.level, 25 * TILE)
    for life in range(min(game.lives - 1, MOST_SPARE_LIVES)):
        _stamp(picture, sprites.MSPACMAN[0, 1], (1 + life) * SPRITE, FOOTER_TOP)
    for kind in range(min(game.level, KINDS)):
        _stamp(picture, sprites.FRUIT[kind], WIDTH - (2 + kind) * SPRITE, FOOTER_TOP)


@njit
def _draw_number(picture: np.ndarray, number: int, last_left: int) -> None:
    for left in range(last_left, -1, -TILE):
        _stamp(picture, sprites.DIGITS[number % 10], left, TILE + 2)
        number //= 10
        if number == 0:
            return


@njit
def _draw_actors(game: Record, picture: np.ndarray) -> None:
    fruit = game.fruit
    if game.phase == state.READY:
        _stamp(picture, READY_TEXT, 11 * TILE, MESSAGE_TOP)
    if fruit.leg != state.NO_FRUIT:
        _draw_sprite(picture, sprites.FRUIT[fruit.kind], fruit.x, fruit.y)
    elif fruit.points_frames > 0:
        _draw_sprite(picture, FRUIT_POINT_SPRITES[fruit.kind], fruit.x, fruit.y)
    if game.phase != state.GHOST_EATEN:
        _draw_player(game, picture)
    for who in range(GHOSTS - 1, -1, -1):
        _draw_sprite(picture, _ghost_sprite(game, who), game.ghosts[who].x, game.ghosts[who].y)


@njit
def _draw_player(game: Record, picture: np.ndarray) -> None:
    player = game.player
    phase = (player.x + player.y) // PIXELS_A_MOUTH_PHASE % MOUTH_PHASES
    _draw_sprite(picture, sprites.MSPACMAN[player.facing, phase], player.x, player.y)


@njit
def _ghost_sprite(game: Record, who: int) -> np.ndarray:
    ghost, ripple = game.ghosts[who], game.clock // RIPPLE_FRAMES % 2
    if ghost.activity == state.EATEN:
        eaten = 0
        while eaten < GHOSTS - 1 and FIRST_GHOST_POINTS << eaten < game.ghost_points:
            eaten += 1
        return GHOST_POINTS[eaten]
    if ghost.activity > state.EATEN:
        return sprites.GHOST_EYES[ghost.plan]
    if ghost.frightened:
        return sprites.FLASHING_GHOST[ripple] if game.flash_is_white else sprites.BLUE_GHOST[ripple]
    return sprites.GHOST[who, ghost.plan, ripple]


@njit
def _draw_sprite(picture: np.ndarray, sprite: np.ndarray, x: int, y: int) -> None:
    _stamp(picture, sprite, x - SPRITE_LEFT, MAZE_TOP + y - SPRITE_TOP)


@njit
def _stamp(picture: np.ndarray, image: np.ndarray, left: int, top: int) -> None:
    height, width = image.shape
    for y in range(max(0, -top), min(height, HEIGHT - top)):
        for x in range(max(0, -left), min(width, WIDTH - left)):
            if image[y, x] != BLACK:
                picture[top + y, left + x] = image[y, x]
