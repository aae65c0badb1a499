"""Each machine's screen as palette indices, and where the observation's maze lies on it."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np

from emulator.arcade import cabinet, video
from emulator.mspacman.atari import picture as cartridge
from emulator.mspacman.builtin.state import PLAYING
from emulator.mspacman.maze import TILE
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
        return self.machine.game.observation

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
        self.draw(self.machine.game, picture)
        return picture

    def shows_play(self) -> bool:
        return self.machine.game.phase == PLAYING

    @property
    def observation(self) -> Record:
        return self.machine.observation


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
        return self.machine.game.shows_play and self.machine.board.ram[cabinet.GAME_STEP] == cabinet.LIVE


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
        return self.machine.game.frames > 0


SCREENS: dict[str, Callable[[Any], Screen]] = {
    "builtin": BuiltinScreen,
    "arcade": ArcadeScreen,
    "atari": AtariScreen,
}
