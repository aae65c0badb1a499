"""Whole runs through the command line: start-up, use of two workers, memory, and strength."""

import csv
import json
import os
import resource
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from benchmarks.games import program_rate
from benchmarks.harness import ale_frame_rate, finish, report, run_parts, start
from benchmarks.problems import empty
from farm.storage.host_stats import read_host_stats

MEGABYTE = 1e6
RATING = ("--language", "rating", "--lag", 0)


def run(folder, name, *flags, **options):
    return start("farm-coordinator", "run", "--out", folder / name, *flags, cwd=folder, **options)


def rows(path):
    with (path / "generations.csv").open() as file:
        return list(csv.DictReader(file))


def frame_rate(path):
    return sum(int(row["frames"]) for row in rows(path)) / sum(float(row["seconds"]) for row in rows(path))


def start_up(folder):
    """Time to the end of a first generation of two one-frame games, with a new cache and then a warm one."""
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
    tiny = ["--population", 2, "--generations", 1, "--max-frames", 1, "--tuning-rounds", 0]
    for name in ("first use", "warm cache"):
        started = time.perf_counter()
        process = run(folder, name, *tiny, env=environment, stdout=subprocess.PIPE, text=True)
        next(line for line in process.stdout if line.startswith("generation"))
        report(f"Start of `run` to the first games, {name}", f"{time.perf_counter() - started:.1f} s")
        process.communicate()


def two_workers(folder):
    flags = [*RATING, "--generations", 6, "--test-games", 1, "--no-report"]
    finish(run(folder, "a", *flags, "--workers", 1), run(folder, "b", *flags, "--workers", 1))
    finish(run(folder, "both", *flags, "--workers", 2))
    share = frame_rate(folder / "both") / (frame_rate(folder / "a") + frame_rate(folder / "b"))
    report("One run on two workers, against two runs on one each", f"{share:.1%}")


def memory(folder):
    flags = [*RATING, "--generations", 501, "--population", 100, "--max-frames", 500]
    process = run(folder, "long", *flags, stdout=subprocess.PIPE, text=True)
    coordinator, sizes = psutil.Process(process.pid), {}
    for line in process.stdout:
        if line.startswith(("generation 50 ", "generation 500 ")):
            sizes[line.split()[1]] = coordinator.memory_info().rss / MEGABYTE
            (server,) = coordinator.children()
            network = server.memory_info().rss / MEGABYTE
            worker = max(child.memory_info().rss for child in server.children(recursive=True)) / MEGABYTE
    finish(process)
    report("Memory of the server's network process", f"{network:.0f} MB")
    report("Memory of a worker", f"{worker:.0f} MB")
    report(
        "Memory of the coordinator, generations 50 and 500",
        " and ".join(f"{size:.0f} MB" for size in sizes.values()),
    )


def strength(folder):
    means, ratios = [], []
    for seed in range(1, 6):
        finish(run(folder, f"seed-{seed}", "--time-limit", 120, "--seed", seed, "--no-report"))
        means.append(json.loads((folder / f"seed-{seed}" / "run.json").read_text())["test"]["mean"])
        ratios.append(program_rate(str(folder / f"seed-{seed}")) / ale_frame_rate())
    report(
        "`run --time-limit 120`, seeds 1-5: means of 100 test games on `builtin`",
        "; ".join(f"{each:,.0f}" for each in means),
    )
    report("Their median", f"{median(means):,.0f}")
    report(
        "Those champions' frame rates on one core, against ale-py's",
        "; ".join(f"{each:.0f}x" for each in ratios),
    )


def default_run(folder):
    """The server's and workers' time is the children's, and a worker's start counts as other work."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    process, watching = run(folder, "default"), 0.0
    while process.poll() is None:
        with suppress(psutil.Error, ValueError):  # it is starting or ending
            (server,) = psutil.Process(process.pid).children()
            watching = max(watching, sum(sum(each.cpu_times()[:2]) for each in [server, *server.children()]))
        time.sleep(0.5)
    finish(process)
    seconds, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    spent = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    playing = sum(host.seconds for host in read_host_stats(folder / "default").values())
    report("`run` with no flags", f"{seconds:.0f} s")
    report("Share of its CPU time spent playing games", f"{playing / spent:.1%}")
    report(
        "Share spent by the server and the keepers, on messages and on keeping watch",
        f"{watching / spent:.1%}",
    )


EMPTY = ("--problem", Path(empty.__file__), "--no-report")


def long_run(folder):
    """Trials are empty and trees are only copied, so this is the coordinator's own cost."""
    copying = (
        "--crossover-rate",
        0,
        "--mutation-rate",
        0,
        "--constant-rate",
        1,
        "--max-start-depth",
        3,
    )
    shape = ("--start-method", "full", "--max-start-width", 2, "--population", 50)
    finish(run(folder, "long", *EMPTY, *copying, *shape, "--generations", 5000))
    first, last = (
        median(float(row["seconds"]) for row in part)
        for part in (rows(folder / "long")[:100], rows(folder / "long")[-100:])
    )
    report(
        "A generation among the first and the last hundred of 5,000",
        f"{first * 1000:.1f} ms and {last * 1000:.1f} ms",
    )
    started = time.perf_counter()
    finish(start("farm-coordinator", "resume", folder / "long", "--generations", 5001, cwd=folder))
    report("`resume` of that run for one more", f"{time.perf_counter() - started:.1f} s")


def large_population(folder):
    """Three generations of empty trials through the farm, checkpoints included."""
    costs = []
    for size in (10_000, 100_000):
        started, process = (
            time.perf_counter(),
            run(folder, str(size), *EMPTY, "--population", size, "--generations", 3),
        )
        coordinator, peak = psutil.Process(process.pid), 0
        while process.poll() is None:
            peak = max(peak, coordinator.memory_info().rss)
            time.sleep(0.02)
        finish(process)
        costs.append((peak / MEGABYTE, time.perf_counter() - started))
    (memory, seconds), (more_memory, more_seconds) = costs
    figures = f"{more_seconds / seconds:.1f}x the time ({more_seconds:.0f} s), "
    figures += f"{more_memory / memory:.1f}x the memory ({more_memory:.0f} MB)"
    report("`run` with a population of 100,000 against 10,000", figures)


if __name__ == "__main__":
    run_parts(start_up, two_workers, memory, default_run, long_run, large_population, strength)
