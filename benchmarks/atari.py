"""Frames a second of the atari machine, with reader and agent, beside bare ale-py. Pauses count on both sides."""

import sys
import time
from types import SimpleNamespace
from unittest.mock import patch

from benchmarks.harness import ale_frame_rate, pin_to_one_core, report
from farm.storage.programs import open_program
from gp.problems.mspacman.machines.atari import AtariMachine
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.planner.language import AGENT

GAMES = 8
FRAMES_OF_PLAY = 10_000


def actions_of(machine, play, seed):
    ale, actions = machine.console.ale, []
    spy = SimpleNamespace(**{name: getattr(ale, name) for name in ("getScreen", "game_over", "restoreState")})
    spy.act = lambda action: actions.append(action) or ale.act(action)
    with patch.object(machine.console, "ale", spy):
        play(seed)
    return actions


def replay(console, actions):
    console.new_game()
    for action in actions:
        console.ale.act(action)


def seconds_of(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def main(name="champion-atari"):
    pin_to_one_core()
    machine = AtariMachine(
        AGENT, MsPacmanOptions(machine="atari", max_frames=FRAMES_OF_PLAY), AGENT.memory_for_trials
    )
    play = AGENT.compiled.bound(open_program(name).tree(AGENT.language), machine.play)
    frames = ours = bare = 0
    for seed in range(GAMES):
        actions = actions_of(machine, play, seed)
        frames += len(actions)
        ours += seconds_of(play, seed)
        bare += seconds_of(replay, machine.console, actions)
    report("ale-py, a random stick", f"{ale_frame_rate():,.0f} frames/s")
    report("ale-py, the same games' actions", f"{frames / bare:,.0f} frames/s")
    report(f"atari, {name}", f"{frames / ours:,.0f} frames/s, {bare / ours:.0%} of the same games")


if __name__ == "__main__":
    main(*sys.argv[1:])
