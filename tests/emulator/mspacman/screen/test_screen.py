"""Drawing the builtin machine, and reading it back."""

import numpy as np
import pytest
from PIL import Image

from emulator.mspacman.builtin import GAME, new_game, observe, state
from emulator.mspacman.builtin.game import start_level
from emulator.mspacman.observation import ABSENT, BLUE, EYES, FLASHING, INKY, NORMAL, OBSERVATION
from emulator.mspacman.screen import display, sprites
from emulator.mspacman.screen.display import BLACK, PALETTE
from emulator.mspacman.screen.drawing import blank_picture
from emulator.mspacman.screen.reader import READER, reset_reader, set_palette
from emulator.records import blank
from tests.emulator.mspacman.screen.play import actors_of, draw, read_rgb, read_screen, survey
from tests.places import SHARED

SCREENS = SHARED / "screens"
needs_screenshots = pytest.mark.skipif(
    not SCREENS.exists(), reason="the screenshots are not beside the checkout"
)


@pytest.fixture
def reader():
    reader = blank(READER)
    reset_reader(reader)
    return reader


def game_at(level):
    game = blank(GAME)
    new_game(game, 0)
    game.level = level
    start_level(game)
    return game


def picture_of(game):
    picture = blank_picture()
    draw(game, picture)
    return picture


def screenshot(name):
    return np.array(Image.open(SCREENS / name).convert("RGB"))


def test_the_board_could_show_every_sprite_and_tile():
    sheets = sprites.MSPACMAN, sprites.DEATH, sprites.GHOST, sprites.BLUE_GHOST, sprites.FLASHING_GHOST
    for sheet in (*sheets, sprites.GHOST_EYES, sprites.FRUIT):
        assert all(1 <= len(set(sprite) - {BLACK}) <= 3 for sprite in sheet.reshape(-1, 16 * 16))
    tiles = sprites.WALLS.reshape(-1, 8, 28, 8).swapaxes(1, 2).reshape(-1, 64)
    assert max(len(set(tile)) for tile in tiles) <= 4


def test_drawing_leaves_nothing_of_the_picture_before():
    game, dirty = game_at(1), np.full((288, 224), 255, np.uint8)
    draw(game, dirty)
    assert np.array_equal(dirty, picture_of(game))


@pytest.mark.parametrize(
    ("every", "seed", "share"), [(1, 0, 0.995), (1, 300, 0.995), (2, 0, 0.99), (4, 0, 0.985)]
)
def test_actors_are_read_in_play_on_every_maze(every, seed, share):
    shown, misread = survey(3500, every, seed)
    assert shown["frames"] * every >= 10_000
    events = (
        "deaths",
        "level changes",
        "fruit",
        "in tunnels",
        *(("look", look) for look in (BLUE, FLASHING, EYES)),
    )
    assert all(shown[event] >= 5 for event in events)
    assert 1 - misread["actors"] / shown["actors"] >= share
    assert misread["frames"] == 0
    assert misread["pills"] <= 0.01 * shown["frames"]
    assert misread["fruit"] <= 0.02 * shown["fruit"]


@pytest.mark.parametrize("level", [1, 3, 6, 10, 14, 18])
def test_a_first_frame_is_read_exactly_in_another_emulators_palette(reader, level):
    game, true, read = game_at(level), blank(OBSERVATION), blank(OBSERVATION)
    duller = (PALETTE * [1, 1, 0.87]).astype(np.uint8)
    set_palette(reader, duller[::-1].copy())
    reset_reader(reader)
    assert read_screen(reader, len(PALETTE) - 1 - picture_of(game), read)
    observe(game, true)
    assert actors_of(read) == actors_of(true)
    assert (read.maze.key, read.pills_left) == (true.maze.key, true.pills_left)


@pytest.mark.parametrize("phase", [state.GHOST_EATEN, state.DYING, state.LEVEL_CLEARED, state.GAME_OVER])
@pytest.mark.parametrize("level", [1, 3, 6])
def test_pauses_are_no_play_and_their_words_no_actors(reader, phase, level):
    game, read = game_at(level), blank(OBSERVATION)
    assert read_screen(reader, picture_of(game), read)
    game.phase = phase
    for game.pause_frames in range(150, 0, -3):
        assert not read_screen(reader, picture_of(game), read)
        assert read.fruit.look == ABSENT


def test_blank_and_noisy_pictures_are_no_play(reader):
    noise = np.random.default_rng(0).integers(0, len(PALETTE), (288, 224), np.uint8)
    for picture in (blank_picture(), blank_picture() + display.PINK, blank_picture() + 255, noise):
        assert not read_screen(reader, picture, blank(OBSERVATION))


def test_pictures_and_palettes_of_the_wrong_size_are_refused(reader):
    with pytest.raises(ValueError, match="224 pixels wide"):
        read_screen(reader, np.zeros((224, 288), np.uint8), blank(OBSERVATION))
    with pytest.raises(ValueError, match="224 pixels wide"):
        draw(game_at(1), np.zeros((224, 288), np.uint8))
    with pytest.raises(ValueError, match="this one has"):
        read_rgb(reader, np.zeros((288, 224, 4), np.uint8), blank(OBSERVATION))
    with pytest.raises(ValueError, match="at most 256"):
        set_palette(reader, np.zeros((257, 3), np.uint8))


@needs_screenshots
@pytest.mark.parametrize(("body", "look"), [(display.CYAN, NORMAL), (display.BLUE, BLUE), (BLACK, EYES)])
def test_a_real_ghost_is_followed_when_its_body_changes_colour(reader, body, look):
    rgb, read = screenshot("maze1-play.png"), blank(OBSERVATION)
    read_rgb(reader, rgb, read)
    rgb[(rgb == PALETTE[display.CYAN]).all(2)] = PALETTE[body]
    assert read_rgb(reader, rgb, read)
    assert (read.ghosts[INKY].x, read.ghosts[INKY].y, read.ghosts[INKY].look) == (75, 110, look)


@needs_screenshots
@pytest.mark.parametrize(("level", "name"), [(1, "maze1"), (3, "maze2"), (6, "maze3")])
def test_the_real_walls_keep_out_of_the_corridors(level, name):
    walls = screenshot(f"{name}-walls.png").any(2)[display.MAZE_TOP :][: display.MAZE_HEIGHT]
    assert (walls & display.corridors(game_at(level).maze_index)).sum() <= 10
