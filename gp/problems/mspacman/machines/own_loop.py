"""A player for a game that the user's own loop runs, and which tells it of nothing but frames of play."""

from emulator.records import Record, blank
from gp.interpreters.compiled.program import Program
from gp.problems.mspacman.agent import Agent
from gp.problems.mspacman.machines.machine import settings_record
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.perception.tracking import NO_CLOCK, forget


class OwnLoop:
    """Its stick counts at once, so lag and sticky are the loop's to add."""

    def __init__(self, agent: Agent, options: MsPacmanOptions) -> None:
        self.agent, self.memory = agent, blank(agent.memory)
        settings = settings_record(options, agent)
        settings.lag = 0
        forget(self.memory.sight, settings)

    def answer(self, program: Program, observation: Record) -> int:
        self.memory.sight["seen_at"] = NO_CLOCK
        return self.agent.decide(program, observation, self.memory)
