"""Single instructions, against the cases of the SingleStepTests project."""

import gzip
import json
import os
from pathlib import Path

import numpy as np
import pytest

from emulator.records import blank
from emulator.z80.core import run
from emulator.z80.decoding import Op
from emulator.z80.state import PLACES
from tests.emulator.z80.flat_bus import FLAT
from tests.places import SHARED

DEFAULT = SHARED / "z80-vectors" / "vectors.jsonl.gz"
BYTES = {name: PLACES[name.upper()] for name in "afbcdehli"}
PAIRS = {
    name: PLACES[name.upper().replace("_", "'")]
    for name in ("sp", "ix", "iy", "wz", "af_", "bc_", "de_", "hl_")
}
FIELDS = ("pc", "iff1", "iff2", "im", "q")


def set_state(cpu, state):
    registers = cpu["registers"]
    for name, place in BYTES.items():
        registers[place] = state[name]
    for name, place in PAIRS.items():
        registers[place + 1], registers[place] = divmod(state[name], 256)
    for name in FIELDS:
        cpu[name] = state[name]
    cpu["refreshes"], cpu["r_top"] = state["r"], state["r"] & 0x80
    cpu["last"] = Op.EI if state["ei"] else Op.LD_A_I if state["p"] else Op.NOP


def state_of(cpu):
    registers, last = cpu["registers"].tolist(), int(cpu["last"])
    return {
        **{name: registers[place] for name, place in BYTES.items()},
        **{name: registers[place] | registers[place + 1] << 8 for name, place in PAIRS.items()},
        **{name: int(cpu[name]) for name in FIELDS},
        "r": int(cpu["refreshes"]) & 0x7F | int(cpu["r_top"]),
        "ei": int(last == Op.EI),
        "p": int(last in (Op.LD_A_I, Op.LD_A_R)),
    }


def differences(case):
    machine = blank(FLAT)
    cpu, memory, ports = machine["cpu"], machine["memory"], case.get("ports", [])
    set_state(cpu, case["initial"])
    for address, value in case["initial"]["ram"]:
        memory[address] = value
    machine["port_input"] = next((value for _, value, way in ports if way == "r"), 0)
    run(machine, 1)
    log = machine["log"][: machine["accesses"]].tolist()
    found = state_of(cpu) | {
        "ram": [[address, int(memory[address])] for address, _ in case["final"]["ram"]],
        "tstates": int(cpu["clock"]),
        "ports": [[address, value, "w" if written else "r"] for address, value, written in log],
    }
    memory[[address for address, _ in case["final"]["ram"] + case["initial"]["ram"]]] = 0
    found["stray writes"] = np.count_nonzero(memory)
    wanted = case["final"] | {"tstates": case["tstates"], "ports": ports, "stray writes": 0}
    return {name: (found[name], value) for name, value in wanted.items() if found[name] != value}


@pytest.mark.vectors
def test_every_case_gives_the_recorded_state():
    if "Z80_VECTORS" not in os.environ and not DEFAULT.exists():
        pytest.skip("set Z80_VECTORS to a file of SingleStepTests cases, one a line")
    path = Path(os.environ.get("Z80_VECTORS", DEFAULT))
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as lines:
        results = [(case["name"], differences(case)) for case in map(json.loads, filter(str.strip, lines))]
    failures = [result for result in results if result[1]]
    assert results
    assert not failures, f"{len(failures)} of {len(results)} differ, as (found, wanted): {failures[:10]}"
