"""What the benchmarks share. Run each from the top of a checkout, as `python -m benchmarks.NAME`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMANDS = Path(sys.executable).parent


def pin_to_one_core():
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def rate_of(work, seconds=3.0):
    """Call `work` with 0 to warm up, then with 1, 2... for some seconds. Return its results' sum a second."""
    work(0)
    total, calls, started = 0, 0, time.perf_counter()
    while time.perf_counter() - started < seconds:
        calls += 1
        total += work(calls)
    return total / (time.perf_counter() - started)


def ale_frame_rate():
    """Return the frames a second of ale-py's bare `act` on Ms. Pac-Man, with a random stick and no agent."""
    import random

    from ale_py import ALEInterface, LoggerMode, roms

    ALEInterface.setLoggerMode(LoggerMode.Error)
    ale = ALEInterface()
    ale.loadROM(roms.get_rom_path("ms_pacman"))
    actions = random.Random(0).choices(ale.getMinimalActionSet(), k=1000)

    def play(_):
        for action in actions:
            ale.act(action)
        if ale.game_over():
            ale.reset_game()
        return len(actions)

    return rate_of(play)


def start(command, *arguments, **options):
    line = [COMMANDS / command, *map(str, arguments)]
    return subprocess.Popen(line, **{"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options})


def finish(*processes):
    for process in processes:
        if process.wait():
            raise subprocess.CalledProcessError(process.returncode, process.args)


def report(what, measured):
    print(f"| {what} | {measured} |", flush=True)


def run_parts(*parts):
    """Run the parts named on the command line, or all of them. Each is given a scratch folder."""
    named = {part.__name__: part for part in parts}
    for name in sys.argv[1:] or named:
        with tempfile.TemporaryDirectory() as folder:
            named[name](Path(folder))
