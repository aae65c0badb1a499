"""One game on any machine, played by a program or a person."""

from collections.abc import Callable

from PIL import Image

from emulator.mspacman.maze import DOWN, LEFT, NO_DIRECTION, NO_NODE, RIGHT, UP
from emulator.records import Record, layout
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.program import Program
from gp.problems.canvas import GREY, LINE_HEIGHT, Canvas
from gp.problems.mspacman.agent import Agent, Driver
from gp.problems.mspacman.machines.machine import Machine
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.perception.tracking import SIGHT
from gp.problems.mspacman.replay.overlays import OVERLAYS, Overlay
from gp.problems.mspacman.replay.screens import SCREENS
from gp.replay import Keys, Replay
from gp.trees.tree import Tree

STICKS = {"right": RIGHT, "down": DOWN, "left": LEFT, "up": UP, "d": RIGHT, "s": DOWN, "a": LEFT, "w": UP}
PANEL_HEIGHT = LINE_HEIGHT + 8
LETTER_WIDTH = 8


def _hold_stick(program: Program, observation: Record, memory: Record) -> int:
    return memory.sight.direction


PERSON = Driver(layout(sight=SIGHT), CachedKernel(_hold_stick))


class GameReplay(Replay):
    controls = "Arrows or W A S D steer"

    def __init__(
        self,
        machine_for: Callable[[Driver], Machine],
        agent: Agent,
        options: MsPacmanOptions,
        tree: Tree | None,
        seed: int,
    ) -> None:
        self._is_person, self._machine_name = tree is None, options.machine
        self._machine = machine = machine_for(PERSON if tree is None else agent)
        self._run = agent.compiled.bound(tree, machine.advance)
        self._run(0, seed)
        self._screen = SCREENS[options.machine](machine)
        overlay_type = Overlay if tree is None else OVERLAYS.get(options.language, Overlay)
        self._overlay = overlay_type(machine.memory, self._screen)

    def _advance(self, frames: int, keys: Keys) -> int:
        sticks = [STICKS[key] for key in keys if key in STICKS]
        if self._is_person and sticks:  # the stick stays where it was put, so that a tap is enough
            self._machine.memory.sight["direction"] = sticks[-1]
        return self._screen.follow(self._run, frames)

    def score(self) -> float:
        return self._machine.counters()["score"]

    def picture(self, overlay: bool = True) -> Image.Image:
        pixels, sight = self._screen.pixels(), self._machine.memory.sight
        has_overlay = overlay and sight["here"] != NO_NODE and sight["direction"] != NO_DIRECTION
        has_overlay = has_overlay and self._screen.shows_play()
        if has_overlay:
            self._overlay.tint(pixels)
        (height, width), (across, down) = pixels.shape, self._screen.zoom
        width, height = width * across, height * down
        canvas = Canvas(width, height + PANEL_HEIGHT, self._screen.palette.tobytes())
        screen = Image.frombytes("P", pixels.shape[::-1], pixels.tobytes())
        canvas.image.paste(screen.resize((width, height)))
        canvas.write((8, height + 5), self._machine_name, GREY)
        if has_overlay:
            self._overlay.draw(canvas, (8 + LETTER_WIDTH * max(7, len(self._machine_name)), height + 5))
        return canvas.image
