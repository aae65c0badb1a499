"""The farm when hosts go wrong: the results are always those of an undisturbed run."""

import shutil
import socket
import subprocess

import msgpack
import pytest
import zmq

from protocol.keys import Keys, default_folder
from protocol.messages import Answer, Chunk, Done, Hello, Offer, Status
from protocol.wire import decode, encode
from tests.farm.lab import (
    ANTICS_FILE,
    PATIENCE_SECONDS,
    after_one_plain,
    expected,
    in_namespaces,
    is_gone,
    trials,
    until,
)
from tests.farm.problems import antics


def two_servers_at_the_gate(lab):
    first, second = lab.server(), lab.server()
    farm = lab.farm(first.name, second.name)
    running = lab.start(farm, after_one_plain(60, antics.GATED))
    lab.at_the_gate(2)
    return farm, running, first, second


def test_a_killed_server_takes_its_workers_along_and_loses_nothing(lab):
    farm, running, first, _ = two_servers_at_the_gate(lab)
    [_, worker] = first.process.children(recursive=True)
    first.kill()
    until(lambda: is_gone(worker))
    lab.hear(f"{first.name}: lost")
    lab.open_the_gate()
    assert running.result(PATIENCE_SECONDS) == expected(60)
    assert farm.trials_done == 60


def test_a_frozen_server_is_covered_for_and_its_late_reply_ignored(lab):
    farm, running, first, _ = two_servers_at_the_gate(lab)
    first.process.suspend()
    lab.open_the_gate()
    assert running.result(PATIENCE_SECONDS) == expected(60)
    first.process.resume()
    assert lab.finish(farm, trials(70, antics.NAP)) == expected(70)
    assert farm.trials_done == 130


def test_silence_ends_a_connection(lab, monkeypatch):
    monkeypatch.setattr("farm.network.link.SILENCE_SECONDS", 2.5)
    server = lab.server()
    farm = lab.farm(server.name)
    assert lab.finish(farm, trials(5)) == expected(5)
    server.process.suspend()
    running = lab.start(farm, trials(9))
    lab.hear("lost: no answer")
    server.process.resume()
    assert running.result(PATIENCE_SECONDS) == expected(9)


def test_with_every_host_gone_the_run_waits_and_says_why(lab):
    server = lab.server()
    running = lab.start(lab.farm(server.name), trials(9, antics.GATED))
    lab.at_the_gate(1)
    server.kill()
    lab.hear("waiting for a host to take work: 1 unreachable")
    lab.open_the_gate()
    lab.server(server.port)
    assert running.result(PATIENCE_SECONDS) == expected(9)
    lab.hear("back at work")


def test_the_hosts_file_is_followed_mid_run(lab):
    first, second = lab.server(), lab.server()
    farm = lab.farm(first.name)
    running = lab.start(farm, trials(9, antics.GATED))
    [worker] = lab.at_the_gate(1)
    lab.list_hosts(first.name, "-oProxyCommand=x")
    lab.hear("line 2")
    lab.list_hosts(second.name)
    until(lambda: is_gone(worker))
    lab.open_the_gate()
    assert running.result(PATIENCE_SECONDS) == expected(9)
    assert farm.tallies[second.name].trials == 9


@pytest.mark.parametrize(
    ("flaw", "notice"), [("ANTICS_BIAS", "reference trial differs"), ("ANTICS_BROKEN", "other hosts pass")]
)
def test_a_host_unlike_the_others_is_set_aside_by_name(lab, flaw, notice):
    sound, odd = lab.server(), lab.server(**{flaw: "1"})
    farm = lab.farm(sound.name)
    assert lab.finish(farm, trials(1)) == expected(1)
    lab.list_hosts(sound.name, odd.name)

    def played_until_set_aside():
        assert lab.finish(farm, trials(30, antics.NAP)) == expected(30)
        return any("set aside" in each for each in lab.notices)

    until(played_until_set_aside)
    assert lab.hear(notice).startswith(odd.name)


def test_another_version_gets_no_work(lab):
    edited = lab.folder / ANTICS_FILE.name
    edited.write_text(ANTICS_FILE.read_text() + "# edited")
    other, same = lab.server(problem=edited), lab.server()
    assert lab.finish(lab.farm(other.name, same.name), trials(50)) == expected(50)
    assert lab.hear("other version: deploy again").startswith(other.name)
    assert not other.process.children()


def test_keys_can_be_handed_out_while_things_run(lab, monkeypatch):
    server = lab.server(XDG_CONFIG_HOME=str(lab.folder / "theirs"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(lab.folder / "ours"))
    ours, theirs = Keys(default_folder()), Keys(lab.folder / "theirs/gp-farm/keys")
    running = lab.start(lab.farm(server.name), trials(5))
    lab.hear("wrong key: it is not the server whose key we hold")
    (ours.folder / "servers").mkdir()
    (ours.folder / "servers" / f"127.0.0.1_{server.port}").write_bytes(theirs.server.public)
    lab.hear("wrong key: it does not accept our key")
    assert not server.process.children()
    (theirs.folder / "clients").mkdir()
    (theirs.folder / "clients" / "laptop").write_bytes(ours.client.public + b"\n")
    assert running.result(PATIENCE_SECONDS) == expected(5)


@pytest.mark.parametrize(
    ("reply", "notice"),
    [
        (lambda chunk: b"\xc1", "garbled message"),
        (lambda chunk: msgpack.packb({"version": 99}), "other version"),
        (lambda chunk: encode(Done(chunk.ticket, 0, msgpack.packb([[["1", {}, [], b""]]]))), "outcome.score"),
        (lambda chunk: encode(Status(1, "\x1b[2J")), r"busy: \x1b[2J"),
    ],
)
def test_replies_are_checked(lab, reply, notice):
    stand_in = lab.enter_context(lab.enter_context(zmq.Context()).socket(zmq.ROUTER))
    stand_in.curve_server, stand_in.curve_secretkey = True, Keys(default_folder()).server.secret
    stand_in.linger, stand_in.rcvtimeo = 0, PATIENCE_SECONDS * 1000
    farm = lab.farm(f"127.0.0.1:{stand_in.bind_to_random_port('tcp://127.0.0.1')}")
    lab.start(farm, trials(1))
    answers = {Hello: lambda _: encode(Status(1, "")), Offer: lambda offer: encode(Answer(offer.job, ""))}
    for kind, answer in {**answers, Chunk: reply}.items():
        peer, data = stand_in.recv_multipart()
        assert type(decode(data)) is kind
        stand_in.send_multipart([peer, answer(decode(data))])
    lab.hear(notice)
    assert farm.trials_done == 0


# Port 50000 is only ever used inside a network of the test's own.


def set_loopback(state):
    subprocess.run(["ip", "link", "set", "lo", state], check=True)


def play_on_localhost(lab):
    farm = lab.farm("localhost", workers=1)
    assert lab.finish(farm, trials(9)) == expected(9)
    return [name for name, tally in farm.tallies.items() if tally.trials], lab.notices[-1:]


def localhost_in_every_state(lab):
    set_loopback("up")

    def falls_back_because(reason):
        hosts, [notice] = play_on_localhost(lab)
        assert hosts == ["embedded server"]
        assert reason in notice, notice

    falls_back_because("connection refused")
    with socket.create_server(("127.0.0.1", 50000)):
        falls_back_because("no answer within a second")
    stranger = lab.server(50000, XDG_CONFIG_HOME=str(lab.folder / "stranger"))
    falls_back_because("whose key we hold")
    stranger.kill()
    unequipped = lab.server(50000, problem=__file__)
    falls_back_because("unknown problem")
    unequipped.kill()
    lab.server(50000)
    assert play_on_localhost(lab)[0] == ["localhost"]


def network_goes_and_returns(lab):
    import farm.network.link

    farm.network.link.SILENCE_SECONDS = 2.5
    set_loopback("up")
    running = lab.start(lab.farm(lab.server().name), after_one_plain(20, antics.GATED))
    lab.at_the_gate(1)
    set_loopback("down")
    lab.open_the_gate()
    lab.hear("lost: no answer")
    set_loopback("up")
    assert running.result(PATIENCE_SECONDS) == expected(20)


@pytest.mark.skipif(not shutil.which("ip"), reason="needs the `ip` command")
@pytest.mark.parametrize("scenario", [localhost_in_every_state, network_goes_and_returns])
def test_in_a_network_of_its_own(scenario, tmp_path):
    in_namespaces("-rn", scenario, tmp_path)
