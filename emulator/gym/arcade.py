"""The environment on the arcade machine. Objects are read from the picture; RAM gives the score and the end."""

from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from numba import njit

from emulator.arcade import cabinet, video
from emulator.arcade.board import power_on, run_frame
from emulator.arcade.roms import load_rom_set
from emulator.chance import CHANCE
from emulator.gym.environment import MsPacmanEnv
from emulator.mspacman.joystick import push
from emulator.mspacman.screen.reader import FRAMES_PER_LOOK, READER, read_screen, reset_reader, set_palette
from emulator.records import blank


class ArcadeEnv(MsPacmanEnv):
    honoured: ClassVar = {
        "view": ("screen",),
        "start_level": (1,),
        "lives": (3,),
        "fitness": ("score", "levels"),
    }

    def __init__(self, rom: str | Path | None = None, **settings: Any) -> None:
        super().__init__(**settings)
        if rom is None:
            raise ValueError("the arcade machine needs your own ROM set; pass rom='path/to/mspacman.zip'")
        rom_set = load_rom_set(Path(rom))
        self.graphics, self.palette = video.load_graphics(rom_set).base, video.load_palette(rom_set)
        self.booted, self.picture = power_on(rom_set), video.blank_picture()
        cabinet.check_wait(cabinet.boot(self.booted))

    def _begin(self, seed: int) -> None:
        self.boards, self.score, self.level = blank(self.booted.dtype).base, 0, 1
        self.boards[0] = self.booted
        cabinet.check_wait(cabinet.start_game(self.boards[0], blank(CHANCE), seed))
        if self.sees_objects:
            self.readers = blank(READER).base
            set_palette(self.readers[0], self.palette)
            reset_reader(self.readers[0])

    def _run(self, stick: int, frames: int) -> tuple[int, int, int, bool]:
        while True:
            stretch = min(frames, FRAMES_PER_LOOK)
            self.score, self.level, is_over = _run(
                self.boards, self.joysticks, stick, stretch, self.score, self.level, self.settings.last_level
            )
            if self.sees_objects:
                _look(self.boards, self.graphics, self.picture, self.readers, self.observations)
            frames -= stretch
            if not frames:
                fitness = self.score if self.settings.fitness == "score" else self.level - 1
                return fitness, self.score, self.level, is_over

    def _draw(self, picture: np.ndarray) -> None:
        video.draw(self.boards[0], self.graphics[0], picture)


@njit
def _run(
    boards: np.ndarray,
    joysticks: np.ndarray,
    stick: int,
    frames: int,
    score: int,
    level: int,
    last_level: int,
) -> tuple[int, int, bool]:
    """The board stops with its game, so that the attract mode never scores."""
    board = boards[0]
    for _ in range(frames):
        if cabinet.in_game(board) and level <= last_level:
            run_frame(board, cabinet.STICKS[push(joysticks[0], stick)])
        if cabinet.in_game(board):
            score, level = cabinet.follow_score(board, score), board.ram[cabinet.LEVEL] + 1
    return score, level, not cabinet.in_game(board) or level > last_level


@njit
def _look(
    boards: np.ndarray,
    graphics: np.ndarray,
    picture: np.ndarray,
    readers: np.ndarray,
    observations: np.ndarray,
) -> None:
    video.draw(boards[0], graphics[0], picture)
    read_screen(readers[0], picture, observations[0])
