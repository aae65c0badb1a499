"""A real server, spoken to message by message."""

import socket
import subprocess
import sys
from collections import Counter

import msgpack
import pytest
import zmq

from farm.server.capacity import cgroup_memory, cgroup_quotas
from farm.server.flags import packed
from farm.server.shares import Shares, Task
from protocol.keys import Keys, default_folder
from protocol.limits import MAX_MESSAGE_BYTES
from protocol.messages import Answer, Cancel, Chunk, Done, Error, Failed, Hello, Offer, Starved, Status
from protocol.wire import decode, encode
from tests.farm.lab import (
    ANTICS,
    CATALOG,
    PATIENCE_SECONDS,
    SERVER,
    SERVER_IN_AN_EMPTY_ROOM,
    expected,
    is_gone,
    trials,
    until,
)
from tests.farm.problems import antics
from tests.places import ROOT


class Client:
    def __init__(self, lab, server, pair=None):
        keys = Keys(default_folder())
        self.socket = lab.enter_context(lab.enter_context(zmq.Context()).socket(zmq.DEALER))
        self.socket.linger, self.socket.rcvtimeo = 0, PATIENCE_SECONDS * 1000
        if pair != "no key":
            self.socket.curve_publickey, self.socket.curve_secretkey = pair or keys.client
            self.socket.curve_serverkey = keys.server.public
        self.monitor = lab.enter_context(self.socket.get_monitor_socket(zmq.EVENT_DISCONNECTED))
        lab.callback(self.socket.disable_monitor)
        self.socket.connect(f"tcp://{server.name}")

    def ask(self, *frames):
        self.socket.send_multipart([each if type(each) is bytes else encode(each) for each in frames])
        unasked = (Starved,) if type(frames[0]) is Hello else (Starved, Status)
        while type(reply := decode(self.socket.recv())) in unasked:
            pass
        return reply

    def agree(self):
        assert self.ask(Hello("elsewhere")) == Status(1, "")
        assert self.ask(Offer(0, ANTICS.name, {}, CATALOG.fingerprint(ANTICS))) == Answer(0, "")
        return self


def chunk(payload, ticket=7):
    return Chunk(ticket, 0, 60, 60, payload)


def chunk_of(tree):
    return chunk(msgpack.packb([[1.0, tree], [[[0], 0, 0, ""], [[1], 0, 0, ""]]]))


def nest(depth):
    tree = 1.0
    for _ in range(depth):
        tree = ["+", tree, 1.0]
    return tree


def bush(depth):
    return ["+", bush(depth - 1), bush(depth - 1)] if depth else 1.0


def test_bad_messages_get_an_error_and_the_server_carries_on(lab):
    client = Client(lab, lab.server())
    assert client.ask(Cancel(1)) == Error("a conversation must begin with Hello")
    client.agree()
    for frames, words in [
        ([b""], "malformed"),
        ([b"\x80\x04\x95garbage"], "malformed"),
        ([b"\x81\xa1a" * 5000], "too deeply"),
        ([bytes(MAX_MESSAGE_BYTES + 1)], "16 MiB"),
        ([Cancel(1), Cancel(2)], "one frame"),
        ([Cancel("one")], "Cancel.ticket"),
        ([Status(1, "")], "takes no Status"),
        ([Chunk(1, 5, 1, 1, b"")], "Chunk.job"),
    ]:
        assert words in client.ask(*frames).reason
    for message, position, words in [
        (chunk(b"\xc1"), 0, "malformed"),
        (chunk_of(["__import__", "os"]), 1, "unknown antics primitive"),
        (chunk_of(["+", True, 1.0]), 1, "expected"),
        (chunk_of(nest(201)), 1, "limit of 200"),
        (chunk_of(bush(13)), 1, "10,000 nodes"),
    ]:
        reply = client.ask(message)
        assert (type(reply), reply.position) == (Failed, position)
        assert words in reply.traceback
    assert "unknown problem" in client.ask(Offer(1, "../../os.py", {}, "")).objection
    assert type(client.ask(chunk_of(nest(200)))) is Done


@pytest.mark.parametrize("pair", ["no key", zmq.curve_keypair()], ids=["no key", "unknown key"])
def test_a_stranger_is_hung_up_on_and_told_nothing(lab, pair):
    server = lab.server()
    stranger = Client(lab, server, pair)
    if stranger.socket.poll(0, zmq.POLLOUT):
        stranger.socket.send(encode(Hello("")), zmq.DONTWAIT)
    assert stranger.monitor.poll(PATIENCE_SECONDS * 1000)
    Client(lab, server).agree()
    assert not stranger.socket.poll(0)


def test_a_cancelled_chunk_stops_and_goes_unanswered(lab):
    client = Client(lab, lab.server()).agree()
    client.socket.send(encode(chunk(packed(trials(1, antics.GATED) + trials(1, antics.HANG)), ticket=1)))
    client.socket.send(encode(chunk(packed(trials(1, antics.HANG)), ticket=2)))
    lab.at_the_gate(1)
    client.socket.send(encode(Cancel(1)))
    client.socket.send(encode(Cancel(2)))
    assert type(client.ask(b"")) is Error  # so the cancellations have been read
    lab.open_the_gate()
    assert client.ask(chunk(packed(trials(1)), ticket=3)).ticket == 3


def test_a_flood_of_chunks_meets_a_limit(lab):
    client = Client(lab, lab.server()).agree()
    hang = chunk(packed(trials(1, antics.HANG)))
    for _ in range(20):
        client.socket.send(encode(hang))
    assert "waiting chunks" in client.ask(hang).reason


def test_two_coordinators_are_served_at_once(lab):
    server = lab.server()
    long = lab.start(lab.farm(server.name, chunk_size=2), trials(20_000, antics.NAP))
    assert lab.finish(lab.farm(server.name, chunk_size=2), trials(20, antics.NAP)) == expected(20)
    assert not long.done()


@pytest.mark.skipif(sys.platform != "linux", reason="reads a process's memory map")
def test_the_network_process_stays_small_and_lets_idle_workers_go(lab):
    *python, script = SERVER_IN_AN_EMPTY_ROOM
    server = lab.server(command=[*python, f"import farm.server.pool as p; p.IDLE_SECONDS = 0.3; {script}"])
    farm = lab.farm(server.name)
    for _ in range(2):
        assert lab.finish(farm, trials(9)) == expected(9)
        until(lambda: not server.process.children())
    assert server.process.memory_info().rss < 60e6
    assert not [each.path for each in server.process.memory_maps() if "numpy" in each.path]


def test_termination_is_clean(lab):
    server = lab.server()
    lab.start(lab.farm(server.name), trials(1, antics.GATED))
    [worker] = lab.at_the_gate(1)
    server.process.terminate()
    assert server.process.wait(PATIENCE_SECONDS) == 0
    assert is_gone(worker)
    assert server.process.stderr.read() == ""


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "HOST:PORT in the hosts file"),
        (["--memory-share", "2"], "--memory-share must be"),
        (["--workers", "0"], "--workers must be"),
        (["--port", "70000"], "--port must be"),
        (["--problem", "missing.py"], "no problem file"),
    ],
)
def test_a_mistake_gets_one_line(flags, words):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*SERVER, "--bind", "127.0.0.1", "--port", str(taken.getsockname()[1]), *flags]
        outcome = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=PATIENCE_SECONDS)
    assert (outcome.returncode, outcome.stderr.count("\n")) == (2, 1)
    assert words in outcome.stderr


def test_help_has_an_example_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *SERVER[1:], "--help"]
    outcome = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True)
    assert "farm-server --port 50000" in outcome.stdout
    assert not {"zmq", "numpy", "asyncio"} & set(outcome.stderr.split())


def test_shares_are_equal_in_time_whatever_the_chunks_cost():
    shares, cost, used = Shares(), {"light": 1, "heavy": 10}, Counter()
    shares.add(Task("heavy", None, None))
    for turn in range(1200):
        if turn == 100:  # a latecomer gets its share from now on, and no back pay
            shares.add(Task("light", None, None))
            used.clear()
        task = shares.take()
        shares.finish(task, cost[task.owner])
        shares.add(task)
        used[task.owner] += cost[task.owner]
    assert abs(used["light"] - used["heavy"]) <= 2 * cost["heavy"]


def test_cgroup_quotas_are_read_up_the_tree(tmp_path):
    for name, text in {
        "membership": "0::/user/job\n3:cpu,cpuacct:/old\n2:memory:/old\n",
        "user/job/cpu.max": "max 100000",
        "user/job/memory.max": "max",
        "user/memory.max": "4000",
        "memory/old/memory.limit_in_bytes": "3000",
        "user/cpu.max": "250000 100000",
        "cpu,cpuacct/old/cpu.cfs_quota_us": "50000",
        "cpu,cpuacct/old/cpu.cfs_period_us": "100000",
        "cpu,cpuacct/cpu.cfs_quota_us": "-1",
        "cpu,cpuacct/cpu.cfs_period_us": "100000",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert list(cgroup_quotas(tmp_path / "membership", tmp_path)) == [3, 1]
    assert list(cgroup_memory(tmp_path / "membership", tmp_path)) == [4000, 3000]
