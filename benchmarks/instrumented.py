"""The builtin machine's own loop, with a benchmark's kernels in it."""

from types import SimpleNamespace

from emulator.mspacman.builtin import GAME
from emulator.mspacman.observation import OBSERVATION
from emulator.records import blank, layout
from farm.storage.programs import open_program
from gp.problems.mspacman.machines.builtin import game_loop
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.rating.language import AGENT
from gp.replay import WHOLE_GAME

BUDGETS = MsPacmanOptions.max_frames, MsPacmanOptions.max_idle_frames


def instrumented(name, fields, **kernels):
    """Return a function from a seed to a finished game of a `rating` program, and the memory, with `fields` added."""
    own = {field: AGENT.memory[field] for field in AGENT.memory.names}
    driver = SimpleNamespace(name="instrumented", memory=layout(**own, **fields), decide=AGENT.decide)
    game, observation, memory = blank(GAME), blank(OBSERVATION), blank(driver.memory)
    loop = AGENT.compiled.bound(open_program(name).tree(AGENT.language), game_loop(driver, **kernels))

    def play(seed):
        loop(game, observation, memory, WHOLE_GAME, seed, *BUDGETS)
        return game

    return play, memory
