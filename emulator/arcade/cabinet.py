"""Coin, start, score and game over, by the conventions that Pac-Man and Ms. Pac-Man keep in RAM.

Every wait is on the machine's state and under a budget, since a game stuck on its title must not hang a run.
"""

from numba import njit

from emulator.arcade.board import COIN, START, STICK_DOWN, STICK_LEFT, STICK_RIGHT, STICK_UP, run_frame
from emulator.arcade.roms import RomError
from emulator.arcade.wiring import RAM_START
from emulator.chance import draw_below, seed_chance
from emulator.records import Record
from emulator.z80.state import inlined, wide

MAIN_STATE, GAME_STEP, PILLS_EATEN, LEVEL, LIVES, CREDITS, SCORE, AWAITS_START = (
    address - RAM_START for address in (0x4E00, 0x4E04, 0x4E0E, 0x4E13, 0x4E14, 0x4E6E, 0x4E80, 0x4DD6)
)
ATTRACTING, IN_GAME = 1, 3  # main states
LIVE = 3  # the step of a game in which the stick counts
SCORE_LIMIT = 1_000_000  # where six digits roll over

STICKS = (STICK_RIGHT, STICK_DOWN, STICK_LEFT, STICK_UP, 0)  # by direction, with NO_DIRECTION (-1) last

WAIT_FRAMES = 3600  # the budget of each wait: a minute, where the self-test takes five seconds
_COIN_FRAMES, _COIN_PERIOD = 5, 60  # a coin counts after two frames released and two pressed
_MOST_DELAY_FRAMES, _MOST_FIDGET_FRAMES = 64, 24

TITLE, CREDIT, ACCEPTANCE, PLAY, DONE = range(5)  # what is waited for
_WAITS = ("reach its title screen", "take a coin", "take the start button", "begin to play")


def check_wait(wait: int) -> None:
    """Raise RomError unless `boot` or `start_game` returned DONE."""
    if wait != DONE:
        raise RomError(
            f"The ROM set's game did not {_WAITS[wait]} within {WAIT_FRAMES:,} frames. "
            "Check that the set runs in MAME."
        )


@njit
def boot(board: Record) -> int:
    """Take a board from power-on to where it waits for the start button. Return DONE, or the failed wait."""
    return _wait_for_each(board, wide(TITLE), wide(CREDIT))


@njit
def start_game(board: Record, chance: Record, seed: int) -> int:
    """Take a booted board into play. Return DONE, or the failed wait.

    The board has no randomness of its own. So the seed sets R, which Ms. Pac-Man reads, delays the start, and
    jiggles the stick for the first moments of play, which is all that can vary Pac-Man.
    """
    seed_chance(chance, seed)
    board.cpu.refreshes = draw_below(chance, 128)
    for _ in range(draw_below(chance, _MOST_DELAY_FRAMES)):
        run_frame(board, wide(0))
    wait = _wait_for_each(board, wide(ACCEPTANCE), wide(PLAY))
    for _ in range(draw_below(chance, _MOST_FIDGET_FRAMES)):
        run_frame(board, STICKS[draw_below(chance, 4)])
    return wait


@njit
def _wait_for_each(board: Record, first: int, last: int) -> int:
    for wait in range(first, last + 1):
        frames = 0
        while not _has_come(board, wait):
            if frames == WAIT_FRAMES:
                return wait
            frames += 1
            drops_coin = wait == CREDIT and not board.ram[CREDITS] and -frames % _COIN_PERIOD < _COIN_FRAMES
            run_frame(board, COIN * drops_coin | START * (wait == ACCEPTANCE))
    return DONE


@inlined
def _has_come(board: Record, wait: int) -> bool:
    if wait == TITLE:
        return board.ram[MAIN_STATE] == ATTRACTING
    if wait == CREDIT:
        return board.ram[CREDITS] > 0 and board.ram[AWAITS_START] == 1
    if wait == ACCEPTANCE:
        return board.ram[AWAITS_START] == 0
    return is_live(board)


@njit
def in_game(board: Record) -> bool:
    """The attract mode plays too, so the score means something only while this holds."""
    return board.ram[MAIN_STATE] == IN_GAME


@njit
def is_live(board: Record) -> bool:
    return in_game(board) and board.ram[GAME_STEP] == LIVE


@njit
def follow_score(board: Record, score: int) -> int:
    """Return the score, given what it was a frame ago, counting on where the game's six digits roll over."""
    shown = 0
    for place in range(SCORE + 2, SCORE - 1, -1):
        digits = wide(board.ram[place])
        shown = 100 * shown + 10 * (digits >> 4) + (digits & 15)
    # A frame can end between two bytes of a carry, and so show a fall.
    gain = (shown - score) % SCORE_LIMIT
    return score + gain if gain < SCORE_LIMIT // 2 else score
