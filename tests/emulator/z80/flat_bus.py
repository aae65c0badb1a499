"""A Z80 with 64 KiB of RAM, and ports that log their use."""

import numpy as np

from emulator.records import layout
from emulator.z80 import bus
from emulator.z80.state import CPU

ACCESS = layout(address=np.int64, value=np.int64, written=np.bool_)
FLAT = layout(cpu=CPU, memory=(np.uint8, 0x10000), port_input=np.uint8, accesses=np.int64, log=(ACCESS, 4))


@bus.inlined
def note(machine, address, value, written):
    access = machine.log[machine.accesses % len(machine.log)]
    access.address, access.value, access.written = address, value, written
    machine.accesses += 1


@bus.connect(FLAT, bus.read)
def read(machine, address):
    return np.int64(machine.memory[address])


@bus.connect(FLAT, bus.write)
def write(machine, address, value):
    machine.memory[address] = value


@bus.connect(FLAT, bus.read_port)
def read_port(machine, address):
    note(machine, address, machine.port_input, False)
    return np.int64(machine.port_input)


@bus.connect(FLAT, bus.write_port)
def write_port(machine, address, value):
    note(machine, address, value, True)
