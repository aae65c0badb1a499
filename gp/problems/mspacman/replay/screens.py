"""Each machine's screen as palette indices, and where the observation's maze lies on it."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np

from emulator.arcade import cabinet, video
from emulator.mspacman.atari import picture as cartridge
from emulator.mspacman.builtin.state import NO_FRUIT, PLAYING, RETURNING
from emulator.mspacman.maze import CENTRE_X, CENTRE_Y, NO_NODE, TILE
from emulator.mspacman.screen import display, drawing
from emulator.records import Record
from gp.interpreters.compiled.cache import CachedKernel
from gp.problems.canvas import GAME_COLOURS, Point

FLICKER_FRAMES = 4  # within which the cartridge shows every sprite


class Screen(ABC):
    palette: np.ndarray
    zoom = 2, 2  # across and down
    background = 0
    maze_corner: Point = 0, display.MAZE_TOP
    tile_size = TILE, TILE

    def __init__(self, machine: Any) -> None:
        self.machine = machine

    @abstractmethod
    def pixels(self) -> np.ndarray:
        """Return a new array."""

    @abstractmethod
    def shows_play(self) -> bool:
        """Say whether the agent is at work, and not waiting out a pause."""

    def follow(self, run: Callable[[int], int], frames: int) -> int:
        """Have `run` play some frames, and return what it does."""
        return run(frames)

    @property
    def observation(self) -> Record:
        return self.machine.state.observation

    def her(self) -> Point:
        her = self.observation["mspacman"]
        return self.place(int(her["x"]), int(her["y"]))

    def place(self, x: float, y: float) -> Point:
        """Return where a pixel of the observation is in the zoomed picture."""
        (left, top), (width, height), (across, down) = self.maze_corner, self.tile_size, self.zoom
        return (left + (x + 1) * width / TILE) * across, (top + y * height / TILE) * down


class BuiltinScreen(Screen):
    palette = display.PALETTE
    draw = CachedKernel(drawing.draw)

    def pixels(self) -> np.ndarray:
        picture = drawing.blank_picture()
        self.draw(self.machine.state.game, picture)
        return picture

    def shows_play(self) -> bool:
        return self.machine.state.game["phase"] == PLAYING


class ArcadeScreen(Screen):
    draw = CachedKernel(video.draw)

    def __init__(self, machine: Any) -> None:
        super().__init__(machine)
        self.palette = machine.palette

    def pixels(self) -> np.ndarray:
        picture = video.blank_picture()
        self.draw(self.machine.board, self.machine.graphics, picture)
        return picture

    def shows_play(self) -> bool:
        return self.machine.state.shows_play and self.machine.board.ram[cabinet.GAME_STEP] == cabinet.LIVE


class AtariScreen(Screen):
    """The cartridge's indices are all even, so halves of them leave room for the inks."""

    zoom = 3, 2
    background = cartridge.BACKGROUND // 2
    maze_corner = 0, cartridge.FIRST_PILL_LINE + 1 - cartridge.TILE_HEIGHT // 2
    tile_size = cartridge.TILE_WIDTH, cartridge.TILE_HEIGHT

    def __init__(self, machine: Any) -> None:
        super().__init__(machine)
        self.palette = np.zeros((GAME_COLOURS, 3), np.uint8)
        self._is_known = np.zeros(GAME_COLOURS, bool)
        self._recent: deque[np.ndarray] = deque(maxlen=FLICKER_FRAMES)
        self._keep_frame()

    def follow(self, run: Callable[[int], int], frames: int) -> int:
        played = run(max(0, frames - FLICKER_FRAMES))
        for _ in range(min(frames, FLICKER_FRAMES)):
            played += run(1)
            self._keep_frame()
        return played

    def _keep_frame(self) -> None:
        ale = self.machine.console.ale
        frame = ale.getScreen() >> 1
        if not self._is_known.take(frame).all():  # ale-py does not give out its palette
            self.palette[frame], self._is_known[frame] = ale.getScreenRGB(), True
        self._recent.appendleft(frame)

    def pixels(self) -> np.ndarray:
        """Sprites take turns on the screen, so a colour that is missing comes from the frames before."""
        newest, *earlier = self._recent
        picture = newest.copy()
        maze = picture[: cartridge.MAZE_BOTTOM]
        for frame in earlier:
            is_missing = np.bincount(maze.ravel(), minlength=GAME_COLOURS) == 0
            np.copyto(maze, frame[: len(maze)], where=is_missing.take(frame[: len(maze)]))
        return picture

    def shows_play(self) -> bool:
        return self.machine.state.frames > 0


class ModelScreen(Screen):
    """The cartridge's stand-in has no picture of its own, so this is a diagram."""

    palette = np.array(
        [(0, 0, 0), (30, 40, 140), (230, 170, 130), (255, 255, 0), (200, 70, 70), (220, 130, 200), (90, 200, 200),
         (220, 140, 50), (70, 110, 255), (120, 120, 120), (90, 220, 90)], np.uint8
    )  # fmt: skip
    WALL, PILL, HER, FIRST_GHOST, BLUE, EYES, FRUIT = 1, 2, 3, 4, 8, 9, 10
    maze_corner = 0, 0

    def pixels(self) -> np.ndarray:
        game = self.machine.state.game
        maze = game["maze"]
        walls = maze["node"][: maze["rows"], : maze["columns"]] == NO_NODE
        picture = (self.WALL * walls).astype(np.uint8).repeat(TILE, 0).repeat(TILE, 1)

        def square(x: int, y: int, radius: int, ink: int) -> None:
            picture[max(0, y - radius) : y + radius, max(0, x - radius + 1) : x + radius + 1] = ink

        for node in np.flatnonzero(game["pills"]):
            square(
                maze["column"][node] * TILE + CENTRE_X,
                maze["row"][node] * TILE + CENTRE_Y,
                int(game["pills"][node]),
                self.PILL,
            )
        if game["fruit"]["leg"] != NO_FRUIT:
            square(game["fruit"]["x"], game["fruit"]["y"], 4, self.FRUIT)
        square(game["player"]["x"], game["player"]["y"], 5, self.HER)
        for ink, ghost in enumerate(game["ghosts"], self.FIRST_GHOST):
            is_eyes = ghost["activity"] == RETURNING
            square(
                ghost["x"], ghost["y"], 5, self.EYES if is_eyes else self.BLUE if ghost["frightened"] else ink
            )
        return picture

    def shows_play(self) -> bool:
        return self.machine.state.shows_play


SCREENS: dict[str, Callable[[Any], Screen]] = {
    "builtin": BuiltinScreen,
    "arcade": ArcadeScreen,
    "atari": AtariScreen,
    "atari-model": ModelScreen,
}
