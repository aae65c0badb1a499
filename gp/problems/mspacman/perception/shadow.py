"""The shadow: a game that an agent builds from its observations and its own moves, and from nothing else.

It runs by the emulator's own `step`. It cannot know what chance will bring, so it guesses, and is mended when the
screen disagrees.
"""

import numpy as np
from numba import njit

from emulator.chance import draw_bits
from emulator.mspacman.builtin.game import ENDLESS, in_play, new_game
from emulator.mspacman.builtin.state import FRUIT, GAME, POSITION
from emulator.mspacman.maze import NO_DIRECTION, UP
from emulator.mspacman.observation import GHOSTS
from emulator.records import Record, copy_record, layout
from gp.problems.mspacman.perception.mending import HER, PARTS, disagreements, is_where_seen, mend
from gp.problems.mspacman.perception.rules import is_cartridge
from gp.problems.mspacman.perception.stepping import hold
from gp.problems.mspacman.perception.tracking import NO_CLOCK

GUESSING_SEED = -1  # which no game has
EXACTLY = np.int64(0)  # pixels
STICKS_KEPT = 256  # more than any lag and replay

# These are for observations that are read from pictures.
MISREAD_PIXELS = np.int64(2)  # by which the reader is often out
LOOKS_TO_BELIEVE = 4  # in a row, since now and then it is out by more
SHORTEST_REPLAY, LONGEST_REPLAY = 32, 160  # frames; a ghost chooses its turn a tile before it takes it
REPLAYS = 256
ALL_GHOSTS = (1 << GHOSTS) - 1
ACTORS = ALL_GHOSTS | 1 << HER

SHADOW = layout(
    step=np.int64,  # the address of the game's rules
    game=GAME,  # as it was in the last observation
    before=POSITION,  # and in the one before
    sticks=(np.int8, STICKS_KEPT),  # by the frame in which they reach the game
    last_sent=np.int64,  # the last such frame; she holds that stick until she sends another
    history=(POSITION, 2),  # one to replay from, and the one that will be next
    tried=GAME,  # what might have happened instead
    doubts=(np.int64, PARTS),
    spare_fruit=FRUIT,
)


@njit(forceinline=True)
def follow(shadow: Record, sight: Record, observation: Record) -> bool:
    """Catch up with an observation, and say whether it was a surprise."""
    game, settings = shadow.game, sight.settings
    if sight.is_new_game:
        sight.is_new_game = False
        _begin(shadow, settings)
    if is_cartridge(observation.maze):
        return False
    if sight.seen_at == NO_CLOCK:
        _count_to_next_play(shadow, sight)
    elif sight.seen_at <= game.clock:
        return False
    if settings.sticky > 0:
        copy_record(shadow.before, game)
    _run(shadow, game, sight.seen_at)
    is_surprise = settings.sticky > 0 and _blame_the_stick(shadow, observation.mspacman)
    slack = MISREAD_PIXELS * settings.sees_pictures
    parts = disagreements(game, observation, slack)
    if settings.sees_pictures:
        if parts & ACTORS and _blame_chance(shadow, observation):
            parts, is_surprise = parts & ~ACTORS, True
        parts = _believed(shadow, parts)
    if parts:
        mend(game, observation, parts, slack, shadow.spare_fruit)
    if settings.sees_pictures:
        _keep_history(shadow, parts & ACTORS != 0)
    return is_surprise or parts != 0


@njit(forceinline=True)
def foresee(shadow: Record, sight: Record, game: Record) -> bool:
    """Make `game` the one that her next decision will meet, and say whether it is in play."""
    if game.maze.key != shadow.game.maze.key or game.level != shadow.game.level:
        copy_record(game, shadow.game)
    else:
        copy_record(shadow.before, shadow.game)  # by way of a position, which leaves out the maze
        copy_record(game, shadow.before)
    _run(shadow, game, sight.clock + sight.settings.lag)
    return in_play(game)


@njit
def send(shadow: Record, sight: Record, stick: int) -> int:
    """Note this frame's decision, and return it."""
    arrival, held = sight.clock + sight.settings.lag + 1, _stick_in(shadow, shadow.last_sent)
    for frame in range(max(shadow.last_sent + 1, arrival - STICKS_KEPT), arrival):
        shadow.sticks[frame % STICKS_KEPT] = held
    shadow.sticks[arrival % STICKS_KEPT], shadow.last_sent = stick, arrival
    return stick


@njit
def _begin(shadow: Record, settings: Record) -> None:
    new_game(shadow.game, GUESSING_SEED, settings.start_level, ENDLESS, ENDLESS)
    shadow.sticks[0], shadow.last_sent = NO_DIRECTION, 0
    shadow.step, shadow.history[0].level = settings.step, 0
    for part in range(PARTS):
        shadow.doubts[part] = 0


@njit(forceinline=True)
def _count_to_next_play(shadow: Record, sight: Record) -> None:
    game = shadow.game
    _run(shadow, game, game.clock + 1)
    while not in_play(game):
        _run(shadow, game, game.clock + game.pause_frames)
    sight.seen_at = sight.clock = game.clock


@njit
def _stick_in(shadow: Record, frame: int) -> np.int64:
    return np.int64(shadow.sticks[min(frame, shadow.last_sent) % STICKS_KEPT])


@njit
def _run(shadow: Record, game: Record, until: int) -> None:
    while game.clock < until:
        hold(shadow, game, _stick_in(shadow, game.clock + 1), 1)


@njit(forceinline=True)
def _blame_the_stick(shadow: Record, her: Record) -> bool:
    """If she is not where she should be, look for a position of the stick that would have put her there."""
    game, before, tried = shadow.game, shadow.before, shadow.tried
    if game.level != before.level or is_where_seen(game.player, her, EXACTLY):
        return False
    for stick in range(NO_DIRECTION, UP + 1):
        _rewind(shadow, before)
        hold(shadow, tried, stick, game.clock - before.clock)
        if is_where_seen(tried.player, her, EXACTLY):
            for frame in range(max(before.clock, game.clock - LONGEST_REPLAY), game.clock):
                shadow.sticks[(frame + 1) % STICKS_KEPT] = stick
            copy_record(game, tried)
            return True
    return False


@njit(forceinline=True)
def _blame_chance(shadow: Record, observation: Record) -> bool:
    """Play the last moments again with other luck, until all are where they are seen.

    A picture shows a wrong guess late and roughly, and to move a ghost by it would spoil the timing of its turns.
    """
    game, earlier, now = shadow.game, shadow.history[0], shadow.game.clock
    if game.level != earlier.level or now - earlier.clock > LONGEST_REPLAY:
        return False
    for _ in range(REPLAYS):
        draw_bits(earlier.chance)
        _rewind(shadow, earlier)
        _run(shadow, shadow.tried, now)
        if disagreements(shadow.tried, observation, MISREAD_PIXELS) & ACTORS == 0:
            copy_record(game, shadow.tried)
            copy_record(shadow.history[1], game)
            return True
    return False


@njit
def _rewind(shadow: Record, position: Record) -> None:
    """Set up an earlier position of this level, to try something else from."""
    copy_record(shadow.tried, shadow.game)
    copy_record(shadow.tried, position)


@njit(forceinline=True)
def _believed(shadow: Record, parts: int) -> int:
    """Return the parts that have been wrong for so long that it is no misreading."""
    believed = 0
    for part in range(PARTS):
        shadow.doubts[part] = shadow.doubts[part] + 1 if parts >> part & 1 else 0
        believed |= (shadow.doubts[part] >= LOOKS_TO_BELIEVE) << part
    # In a pause her sprite changes, so only the ghosts can show that play goes on.
    return believed if in_play(shadow.game) or believed & ALL_GHOSTS else 0


@njit(forceinline=True)
def _keep_history(shadow: Record, was_mended: bool) -> None:
    game, history = shadow.game, shadow.history
    if was_mended or game.level != history[0].level:
        copy_record(history[0], game)
        copy_record(history[1], game)
    elif game.frames >= history[1].frames + SHORTEST_REPLAY or game.clock > history[0].clock + LONGEST_REPLAY:
        copy_record(history[0], history[1])
        copy_record(history[1], game)
