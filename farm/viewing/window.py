"""A replay in a window, at the game's own speed."""

import os

from PIL import Image

from farm.terminal import figure
from gp.errors import UserError
from gp.replay import Replay

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
try:
    import pygame
except ModuleNotFoundError as error:
    raise UserError(
        "a window needs pygame-ce: run `pip install pygame-ce`, or write a GIF with --save FILE.gif"
    ) from error

UNSEEN_DRIVERS = ("dummy", "offscreen")  # which SDL falls back on in silence
REFRESHES_A_SECOND = 60
LONGEST_REFRESH = 0.1  # seconds; after a longer stall the game goes on from where it was
SPEEDS = (1, 4, 16, 64)
SHARE_OF_DESKTOP = 0.9
FONT_SIZE, MARGIN = 19, 8
BAR_COLOUR, STATE_COLOUR, HELP_COLOUR = (22, 24, 34), (255, 255, 255), (165, 171, 190)
WATCHER_HELP = "Space pause    N step    F faster    O overlay    Esc quit"
PERSON_HELP = "P pause    N step    O overlay    Esc quit"


def require_display() -> None:
    try:
        pygame.display.init()
        is_missing = pygame.display.get_driver() in UNSEEN_DRIVERS and "SDL_VIDEODRIVER" not in os.environ
    except pygame.error:
        is_missing = True
    if is_missing:
        raise UserError("there is no display to open a window on; write a GIF with --save FILE.gif")


class Window:
    def __init__(self, replay: Replay, title: str, has_person: bool, speed: int, overlay: bool) -> None:
        self.replay, self.has_person, self.speed, self.overlay = replay, has_person, speed, overlay
        self.is_paused = has_person  # until they are ready
        self.is_open, self.is_over = True, False
        self._first_frame = replay.frame
        self._frames_due = 0.0
        self._held: list[str] = []
        self._tapped: list[str] = []  # since the last frame, so that the shortest press counts
        self._help = [replay.controls, PERSON_HELP] if has_person else [WATCHER_HELP]
        self._bar_height = FONT_SIZE * (1 + len(self._help)) + MARGIN
        width, height = replay.picture().size
        room = SHARE_OF_DESKTOP * pygame.display.get_desktop_sizes()[0][1] - self._bar_height
        zoom = max(1, int(2 * room / height) / 2)
        pygame.font.init()
        self._font = pygame.font.Font(None, FONT_SIZE)
        pygame.display.set_caption(title)
        self.surface = pygame.display.set_mode(
            (width * zoom, height * zoom + self._bar_height), pygame.RESIZABLE
        )

    def run(self) -> None:
        clock = pygame.time.Clock()
        while self.is_open:
            self.refresh(min(clock.tick(REFRESHES_A_SECOND) / 1000, LONGEST_REFRESH))
        pygame.quit()

    def refresh(self, seconds: float) -> None:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self.is_open = False
            elif event.type == pygame.KEYDOWN:
                self._press(pygame.key.name(event.key))
            elif event.type == pygame.KEYUP:
                self._held = [key for key in self._held if key != pygame.key.name(event.key)]
        if not self.is_paused:
            frames, self._frames_due = divmod(
                self._frames_due + seconds * self.speed * self.replay.frames_a_second, 1
            )
            self._advance(int(frames))
        self._paint(self.replay.picture(self.overlay))

    def _press(self, key: str) -> None:
        if key == "escape":
            self.is_open = False
        elif key == "p" or (key == "space" and not self.has_person):
            self.is_paused = not self.is_paused
        elif key == "n":
            self.is_paused = True
            self._advance(1)
        elif key == "o":
            self.overlay = not self.overlay
        elif self.has_person:
            self._held.append(key)
            self._tapped.append(key)
            self.is_paused &= self._has_begun
        elif key == "f":
            self.speed = next((speed for speed in SPEEDS if speed > self.speed), SPEEDS[0])
            self.is_paused = False

    def _advance(self, frames: int) -> None:
        if frames and not self.is_over:
            played = self.replay.advance(frames, [*self._held, *self._tapped])
            self.is_over, self._tapped = played < frames, []

    @property
    def _has_begun(self) -> bool:
        return self.replay.frame > self._first_frame

    def _state(self) -> str:
        if self.is_over:
            return f"Game over. Score: {figure(self.replay.score())}"
        if self.has_person and not self._has_begun:
            return "Press a key to begin"
        return "Paused" if self.is_paused else f"Speed x{self.speed}"

    def _paint(self, picture: Image.Image) -> None:
        image = pygame.image.frombytes(picture.convert("RGB").tobytes(), picture.size, "RGB")
        width, height = self.surface.get_size()
        stage = image.get_rect().fit((0, 0, width, max(1, height - self._bar_height)))
        self.surface.fill(BAR_COLOUR)
        self.surface.blit(pygame.transform.scale(image, stage.size), stage)
        seconds = self.replay.frame / self.replay.frames_a_second
        for number, text in enumerate([f"{seconds:.1f} s    {self._state()}", *self._help]):
            colour = HELP_COLOUR if number else STATE_COLOUR
            place = stage.left + MARGIN, height - self._bar_height + MARGIN // 2 + number * FONT_SIZE
            self.surface.blit(self._font.render(text, True, colour), place)
        pygame.display.flip()
