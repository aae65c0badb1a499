"""The farm's own costs: empty trials beside Dask, a lab of stand-in servers, and `status` on a large lab."""

import asyncio
import multiprocessing
import os
import resource
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

import msgpack
import psutil
from distributed import Client

from benchmarks.harness import finish, rate_of, report, run_parts, start
from benchmarks.problems import empty
from farm.network import Farm
from gp.authoring.catalog import Catalog, ProblemSpec
from gp.evolution.generate import Grower
from gp.evolution.settings import Settings
from gp.problem import Trial
from protocol.keys import Keys, default_folder
from protocol.limits import PULSE_SECONDS
from protocol.messages import Answer, Cancel, Chunk, Done, Hello, Offer, Status
from protocol.payload import pack_tree, unpack_trials
from protocol.sockets import server_socket
from protocol.wire import decode, encode
from tests.farm.lab import SERVER, Lab, after_one_plain, is_gone, until
from tests.farm.problems import antics
from tests.farm.server.test_logins import UTMP, empty_the_run_folder, record

CATALOG, SPEC = Catalog([Path(empty.__file__)]), ProblemSpec("empty.py")
SERVERS, GENERATION_SECONDS, TRIALS = 200, 10, 12_800


def trials_of_about_50_nodes(count):
    grower, trees = Grower(empty.language, Settings(), Random(1)), []
    while len(trees) < count:
        if 40 <= len(tree := grower.tree(grower.root, 4, full=True)) <= 60:
            trees.append(tree)
    return [Trial((tree,), seed) for seed, tree in enumerate(trees)]


def dask_task(chunk):
    return [0.0] * len(chunk)


def dask_rate(trials, size):
    """Dask has the easier job: its trees are serialised beforehand, and nothing checks or decrypts them."""
    packed = [pack_tree(trial.programs[0]) for trial in trials]
    chunks = [packed[first : first + size] for first in range(0, len(packed), size)]
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        return rate_of(lambda _: sum(map(len, client.gather(client.map(dask_task, chunks, pure=False)))), 5)


def farm_rate(trials, size):
    with Farm(CATALOG, workers=2, tell=len, chunk_size=size) as farm:
        return rate_of(lambda _: len(farm.evaluator(SPEC)(trials)), 5)


def empty_trials(_):
    trials = trials_of_about_50_nodes(10_000)
    for size in (10, 100):
        ours, peer = farm_rate(trials, size), dask_rate(trials, size)
        report(
            f"Empty trials, chunks of {size}",
            f"{ours:,.0f}/s against Dask's {peer:,.0f}/s, {ours / peer:.1f}x",
        )


async def stand_in(router, seconds_a_trial, is_silent):
    """A server of one worker that sleeps in place of playing."""
    chunks, cancelled = asyncio.Queue(), set()

    async def send(peer, message):
        if not is_silent():
            await router.send_multipart([peer, encode(message)])

    async def pulse(peer):
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            await send(peer, Status(1, ""))

    async def work():
        while True:
            peer, chunk = await chunks.get()
            _, rows = unpack_trials(chunk.trials)
            for _ in rows:
                await asyncio.sleep(0 if chunk.ticket in cancelled else seconds_a_trial)
            results = msgpack.packb([[[float(seed), {}, [], b""]] for _, seed, *_ in rows])
            await send(peer, Done(chunk.ticket, seconds_a_trial * len(rows), results))

    duties = [asyncio.create_task(work())]
    while True:
        peer, frame = await router.recv_multipart()
        match decode(frame):
            case Hello():
                await send(peer, Status(1, ""))
                duties.append(asyncio.create_task(pulse(peer)))
            case Offer(job):
                await send(peer, Answer(job, ""))
            case Cancel(ticket):
                cancelled.add(ticket)
            case Chunk() as chunk:
                chunks.put_nowait((peer, chunk))


def run_stand_ins(ports, silence):
    async def serve():
        speeds = [1 + 2 * number / (SERVERS - 1) for number in range(SERVERS)]
        unit = GENERATION_SECONDS * sum(speeds) / TRIALS
        with ExitStack() as stack:
            routers = [stack.enter_context(server_socket(Keys(default_folder()))) for _ in speeds]
            ports.put([router.bind_to_random_port("tcp://127.0.0.1") for router in routers])
            falls_silent = [silence.is_set if number % 10 == 5 else bool for number in range(SERVERS)]
            await asyncio.gather(
                *map(stand_in, routers, [unit / speed for speed in speeds], falls_silent, strict=True)
            )

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    asyncio.run(serve())


def large_lab(folder):
    context = multiprocessing.get_context("spawn")
    ports, silence = context.Queue(), context.Event()
    servers = context.Process(target=run_stand_ins, args=(ports, silence), daemon=True)
    servers.start()
    (folder / "lab.txt").write_text("".join(f"127.0.0.1:{port}\n" for port in ports.get()))
    trials = trials_of_about_50_nodes(TRIALS)
    with Farm(CATALOG, folder / "lab.txt", tell=len) as farm:

        def generation():
            before, started = sum(each.seconds for each in farm.tallies.values()), time.perf_counter()
            results = farm.evaluator(SPEC)(trials)
            seconds = time.perf_counter() - started
            right = sum(
                outcome.score == trial.seed for (outcome,), trial in zip(results, trials, strict=True)
            )
            return seconds, sum(each.seconds for each in farm.tallies.values()) - before, right

        generation()
        seconds, counted, _ = generation()
        memory = psutil.Process().memory_info().rss / 1e6
        report("200 stand-in servers: time on work that counts", f"{counted / SERVERS / seconds:.1%}")
        report("The coordinator's memory meanwhile", f"{memory:.0f} MB")
        threading.Timer(GENERATION_SECONDS / 2, silence.set).start()
        troubled, _, right = generation()
        report(
            "A tenth fall silent",
            f"{TRIALS - right} results lost; {troubled / seconds:.2f}x as long",
        )
    servers.kill()


def status(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    addresses = [f"127.1.{number // 250}.{1 + number % 250}" for number in range(1000)]
    (folder / "many.txt").write_text("".join(f"{address}:{port}\n" for address in addresses))
    with ExitStack() as stack:
        for address in addresses[:10]:
            server = start("farm-server", "--bind", address, "--port", port, stderr=subprocess.PIPE)
            stack.callback(server.terminate)
            server.stderr.readline()
        for address in addresses[10:60]:  # frozen: they accept a connection, and say nothing
            stack.enter_context(socket.create_server((address, port)))
        started = time.perf_counter()
        asking = start(
            *("farm-coordinator", "status", "--hosts", folder / "many.txt"),
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024)),
        )
        total = asking.communicate()[0].splitlines()[-1]
    report(f"`status` on 1,000 addresses ({total})", f"{time.perf_counter() - started:.1f} s")


def giving_way(folder):
    """A real server, and a real login record in a mount namespace."""
    subprocess.run(
        ["unshare", "-rm", sys.executable, "-c", f"import benchmarks.farm as f; f.log_in({str(folder)!r})"],
        check=True,
    )


def log_in(folder):
    empty_the_run_folder()
    UTMP.write_bytes(b"")
    os.environ["ANTICS_FOLDER"] = folder
    with Lab(Path(folder)) as lab:
        server, delays = lab.server(command=SERVER), []
        before = sum(server.process.cpu_times()[:2])
        time.sleep(5)
        report("An idle server's CPU time in 5 s", f"{sum(server.process.cpu_times()[:2]) - before:.2f} s")
        lab.start(lab.farm(server.name), after_one_plain(20, antics.GATED))
        for _ in range(10):
            (worker,) = lab.at_the_gate(1)
            time.sleep(Random(len(delays)).random() / 2)
            started = time.perf_counter()
            UTMP.write_bytes(record(b"ann"))
            until(partial(is_gone, worker))
            delays.append(time.perf_counter() - started)
            (Path(folder) / f"waiting-{worker.pid}").unlink()
            UTMP.write_bytes(b"")
        lab.open_the_gate()
    report("From a login to the end of computing, worst of 10", f"{max(delays):.2f} s")


def deploy(folder):
    """`localhost`, so without the network's share. The first time includes packing the dependencies."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        (folder / "hosts.txt").write_text(f"localhost:{probe.getsockname()[1]}")
    environment = {
        **os.environ,
        **{f"XDG_{name}_HOME": str(folder / name) for name in ("DATA", "CONFIG", "CACHE")},
    }
    seconds = []
    for flags in ([], [], ["--remove"]):
        started = time.perf_counter()
        finish(start("farm-deploy", folder / "hosts.txt", *flags, env=environment))
        seconds.append(time.perf_counter() - started)
    report(
        "`farm-deploy` of one host: first time, again, `--remove`",
        ", ".join(f"{each:.1f} s" for each in seconds),
    )


if __name__ == "__main__":
    run_parts(large_lab, empty_trials, status, giving_way, deploy)
