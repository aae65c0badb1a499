"""What the single-instruction cases leave out: interrupts, HALT, chains of prefixes and unused opcodes."""

import pytest

from emulator.records import blank
from emulator.z80.core import run
from emulator.z80.state import PARITY, PLACES, F
from tests.emulator.z80.flat_bus import FLAT

START = 0x100


def machine_with(code, **fields):
    machine, program = blank(FLAT), bytes.fromhex(code)
    machine.memory[START : START + len(program)] = list(program)
    for name, value in {"pc": START, **fields}.items():
        machine.cpu[name] = value
    return machine


def step(machine):
    """Return PC after one instruction, and its T-states."""
    before = machine.cpu["clock"]
    run(machine, before + 1)
    return machine.cpu["pc"], machine.cpu["clock"] - before


def return_address(machine):
    return int.from_bytes(machine.memory[-2:], "little")


@pytest.mark.parametrize(("mode", "handler", "tstates"), [(0, 0x10, 13), (1, 0x38, 13), (2, 0x1234, 19)])
def test_each_mode(mode, handler, tstates):
    machine = machine_with("00", im=mode, iff1=1, iff2=1, interrupt=1, vector=0xD7)
    machine.cpu["registers"][PLACES["I"]] = 0x20
    machine.memory[0x20D7:0x20D9] = 0x34, 0x12
    assert step(machine) == (handler, tstates)
    assert return_address(machine) == START
    assert (machine.cpu["iff1"], machine.cpu["iff2"], machine.cpu["refreshes"]) == (0, 0, 1)


def test_none_is_taken_until_a_whole_instruction_after_ei():
    machine = machine_with("00 fb fb dd23 00", im=1, interrupt=1)
    assert [step(machine)[0] for _ in range(5)] == [0x101, 0x102, 0x103, 0x105, 0x38]


def test_halt_waits_for_one():
    machine = machine_with("76", im=1, iff1=1)
    assert [step(machine) for _ in range(3)] == [(START + 1, 4)] * 3
    machine.cpu["interrupt"] = True
    assert step(machine) == (0x38, 13)
    assert return_address(machine) == START + 1


@pytest.mark.parametrize("code", ["ed57", "ed5f"])
def test_one_just_after_a_copy_of_iff2_clears_that_copy(code):
    machine = machine_with(code, im=1, iff1=1, iff2=1)
    step(machine)
    assert machine.cpu["registers"][F] & PARITY
    machine.cpu["interrupt"] = True
    step(machine)
    assert not machine.cpu["registers"][F] & PARITY


@pytest.mark.parametrize(("code", "tstates", "loaded"), [("ddfd210700", 18, "IY"), ("fddd210700", 18, "IX")])
def test_the_last_of_a_chain_of_prefixes_counts(code, tstates, loaded):
    machine = machine_with(code)
    assert step(machine) == (START + 5, tstates)
    assert machine.cpu["registers"].nonzero()[0].tolist() == [PLACES[loaded], PLACES["DATA"]]


@pytest.mark.parametrize("code", ["ed00", "eda4", "edff"])
def test_an_unused_opcode_does_nothing(code):
    machine = machine_with(code)
    assert step(machine) == (START + 2, 8)
    assert not machine.cpu["registers"].any()
