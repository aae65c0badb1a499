"""The Gymnasium environment beside ALE's, and the time that `watch --save` takes."""

import random
import time

import gymnasium

from benchmarks.harness import finish, pin_to_one_core, rate_of, report, run_parts, start

FRAMESKIP = 4
BUILTIN = "emulator.gym:GPFarm/MsPacmanBuiltin-v0"


def frame_rate(name, **settings):
    """Plain `step` with random actions, through the wrappers of `make`. Resets and pauses count on both sides."""
    env = gymnasium.make(name, frameskip=FRAMESKIP, **settings)
    env.reset(seed=0)
    actions = random.Random(0).choices(range(env.action_space.n), k=1000)

    def play(_):
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return FRAMESKIP * len(actions)

    return rate_of(play)


def environment(_):
    pin_to_one_core()
    peer = {kind: frame_rate("ale_py:ALE/MsPacman-v5", obs_type=kind) for kind in ("rgb", "ram")}
    for kind, rate in peer.items():
        report(f"ALE/MsPacman-v5, {kind}", f"{rate:,.0f} frames/s")
    for kind, theirs in (("objects", max(peer.values())), ("rgb", peer["rgb"])):
        rate = frame_rate(BUILTIN, obs_type=kind)
        report(f"builtin, {kind}", f"{rate:,.0f} frames/s, {rate / theirs:.1f}x")


def saving(folder):
    path = folder / "game.gif"
    for arguments in ("champion-builtin", "champion-builtin --start -20", "champion-atari", "bot-stock"):
        finish(
            start("farm-coordinator", "watch", *arguments.split(), "--save", path, "--seconds", 0)
        )  # compile
        started = time.perf_counter()
        finish(start("farm-coordinator", "watch", *arguments.split(), "--save", path))
        seconds = time.perf_counter() - started
        report(
            f"watch {arguments} --save, 20 s of play",
            f"{seconds:.1f} s, {path.stat().st_size / 1000:,.0f} kB",
        )


if __name__ == "__main__":
    run_parts(saving, environment)
