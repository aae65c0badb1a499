"""The planner language, and when its agent searches."""

from dataclasses import replace

from emulator.records import Record
from gp import arithmetic
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.language import CompiledLanguage
from gp.interpreters.compiled.program import Program
from gp.problems.mspacman.agent import Agent
from gp.problems.mspacman.perception.cartridge import HEAD_STARTS, set_up
from gp.problems.mspacman.perception.rules import is_cartridge
from gp.problems.mspacman.perception.shadow import follow, foresee, send
from gp.problems.mspacman.perception.tracking import count_frame, look
from gp.problems.mspacman.planner.defaults import defaults_for
from gp.problems.mspacman.planner.inputs import INPUTS, risk
from gp.problems.mspacman.planner.memory import MEMORY
from gp.problems.mspacman.planner.search import choose_move
from gp.trees import ranges
from gp.trees.language import Language
from gp.trees.primitives import constants, if_form

LANGUAGE = Language(
    "planner",
    float,
    [
        replace(arithmetic.ADD, weight=2),
        arithmetic.SUBTRACT,
        replace(arithmetic.MULTIPLY, weight=3),
        arithmetic.DIVIDE,
        arithmetic.MIN,
        arithmetic.MAX,
        arithmetic.LESS,
        if_form(float),
        replace(constants(float, ranges.weights(-1, 1)), weight=4),
        *INPUTS,
        risk,
    ],
    optional={"cartridge": ["risk"]},  # for ghosts whose turns she cannot foresee
)
# On the cartridge she is never quite where she thinks, so she decides again before a move is over.
OVERLAP_FRAMES = 6


def decide(program: Program, observation: Record, memory: Record) -> int:
    sight, shadow, search = memory.sight, memory.shadow, memory.search
    if sight.is_new_game:
        memory.position.level, search.move.until, search.is_stale = 0, 0, True
    count_frame(sight, observation)
    search.is_stale |= follow(shadow, sight, observation)
    frames_left = search.move.until - sight.clock - sight.settings.lag
    is_rough = is_cartridge(observation.maze)
    search.is_stale |= frames_left < 0  # she decides at the end of a move, and after a surprise
    is_due = search.is_stale or frames_left <= OVERLAP_FRAMES * is_rough
    if is_due or is_rough:  # there on every frame, to know just when a fright began
        look(sight, observation)
    for head_start in HEAD_STARTS:
        if not is_due:
            break
        if is_rough:
            set_up(shadow.game, sight, head_start)
            search.is_stale = True
        if foresee(shadow, sight, memory.position):
            choose_move(program, memory)
            sight.direction = search.move.stick
        is_due = is_rough and search.is_stale
    return send(shadow, sight, sight.direction)


AGENT = Agent(
    MEMORY, CachedKernel(decide), CompiledLanguage(LANGUAGE, MEMORY), defaults_for, keeps_shadow=True
)
