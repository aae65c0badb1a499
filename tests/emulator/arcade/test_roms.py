"""Finding ROM sets. Random files stand in for the originals, with the table of checksums changed to match."""

import hashlib
import os
import random
import subprocess
import sys
import tracemalloc
import zipfile
import zlib

import pytest

from emulator.arcade import roms
from emulator.arcade.chips import KINDS, ORIGINALS, Chip
from emulator.arcade.roms import MANIFEST, RomError, load_rom_set
from tests.arcade.building import build_set, write_folder

FILES = {name: random.Random(name).randbytes(chip.size) for name, chip in ORIGINALS.items()}
MSPACMAN, BOOTLEG, PACMAN = ({name: FILES[name] for name in sockets.names()} for sockets in KINDS.values())
BOOTS = {name: FILES[name] for name in KINDS["mspacmab"].program}
PROMS = {"pm1-1.7f": FILES["82s123.7f"], "pm1-4.4a": FILES["82s126.4a"]}
SPLIT_PACMAN = {name: contents for name, contents in PACMAN.items() if name.startswith("pacman")}


@pytest.fixture(autouse=True)
def stand_ins(monkeypatch):
    table = {
        name: Chip(len(data), zlib.crc32(data), hashlib.sha1(data).hexdigest())
        for name, data in FILES.items()
    }
    monkeypatch.setattr(roms, "ORIGINALS", table)


def write_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return path


def under(folder, files):
    return {f"{folder}/{name}": contents for name, contents in files.items()}


PACKAGINGS = {  # the archives, of which the first is named, and the set that they hold
    "parent": ({"mspacman": MSPACMAN}, "mspacman"),
    "non-merged": ({"mspacmab": BOOTLEG, "mspacman": MSPACMAN}, "mspacmab"),
    "split bootleg": ({"mspacmab": BOOTS, "mspacman": MSPACMAN}, "mspacmab"),
    "split pacman": ({"pacman": SPLIT_PACMAN, "puckman": PROMS}, "pacman"),
    "merged": ({"mspacman": under("mspacmab", BOOTS) | MSPACMAN}, "mspacman"),
    "merged pacman": ({"puckman": PROMS | under("pacmanf", SPLIT_PACMAN)}, "pacman"),
    "old": ({"mspacman": BOOTLEG}, "mspacmab"),
    "renamed": (
        {"game": {f"{number}.BIN": data for number, data in enumerate(MSPACMAN.values())}},
        "mspacman",
    ),
}


@pytest.mark.parametrize("packaging", PACKAGINGS)
@pytest.mark.parametrize("zipped", [True, False])
def test_each_packaging(packaging, zipped, tmp_path):
    archives, kind = PACKAGINGS[packaging]
    paths = [
        write_zip(tmp_path / f"{name}.zip", files) if zipped else write_folder(tmp_path / name, files)
        for name, files in archives.items()
    ]
    rom = load_rom_set(paths[0])
    assert (rom.kind, rom.files) == (kind, {name: FILES[name] for name in KINDS[kind].names()})
    assert load_rom_set(write_folder(tmp_path / "copy" / "set", rom.files)).checksum == rom.checksum


def test_a_collection_gives_ms_pac_man(tmp_path, monkeypatch):
    monkeypatch.setattr(roms, "MAX_FILES", 100)
    for number in range(200):
        write_zip(tmp_path / f"game{number}.zip", {"u5": bytes(2048)})
    write_zip(tmp_path / "pacman.zip", PACMAN)
    with pytest.raises(RomError, match="over 100 files"):
        load_rom_set(write_folder(tmp_path / "loose", {str(number): b"" for number in range(200)}))
    assert load_rom_set(tmp_path).kind == "pacman"
    write_zip(tmp_path / "mspacman.zip", MSPACMAN)
    assert load_rom_set(tmp_path).kind == "mspacman"


def test_missing_and_damaged_files_are_named(tmp_path):
    files = MSPACMAN | {"u6": bytes(4096), "5f": b"short"}
    del files["u5"]
    with pytest.raises(RomError, match=r"mspacman set .* u5 is missing, u6 is damaged, 5f is damaged\."):
        load_rom_set(write_zip(tmp_path / "mspacman.zip", files))


def test_a_member_that_cannot_be_unpacked_is_damaged(tmp_path):
    path = write_zip(tmp_path / "mspacman.zip", MSPACMAN, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(FILES["u7"], bytes(4096)))
    with pytest.raises(RomError, match="u7 is damaged"):
        load_rom_set(path)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_member_larger_than_it_claims_is_not_unpacked(method, tmp_path):
    with zipfile.ZipFile(tmp_path / "set.zip", "w", method) as archive:
        archive.writestr("u7", bytes(20 << 20))
        archive.filelist[0].file_size, archive.filelist[0].CRC = 4096, zlib.crc32(FILES["u7"])
    tracemalloc.start()
    with pytest.raises(RomError, match="u7 is damaged"):
        load_rom_set(tmp_path / "set.zip")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 << 20


def test_what_is_no_set_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe.zip")
    write_folder(tmp_path, {"text.zip": b"hello", "large.zip": bytes(roms.MAX_ARCHIVE_BYTES + 1)})
    complaints = {"absent": "Cannot read", "pipe.zip": "not a readable zip", "text.zip": "not a readable zip"}
    for name, complaint in (complaints | {"large.zip": "over 8 MiB", "": "holds no ROM set"}).items():
        with pytest.raises(RomError, match=complaint):
            load_rom_set(tmp_path / name)


def test_a_homemade_set_needs_its_manifest_and_must_match_it(tmp_path):
    rom = build_set("mspacman", b"ours")
    assert load_rom_set(write_zip(tmp_path / "ours.zip", rom.files)) == rom
    folder = write_folder(tmp_path / "ours", rom.files)
    assert load_rom_set(folder) == rom
    assert rom.checksum != build_set("mspacman", b"mine").checksum
    (folder / "5e").write_bytes(bytes(4096))
    with pytest.raises(RomError, match="used: 5e is damaged\\."):
        load_rom_set(folder)
    (folder / MANIFEST).unlink()
    with pytest.raises(RomError, match=r"pacman\.6e is damaged"):
        load_rom_set(folder)


@pytest.mark.parametrize("text", [b"", b"[]", b"\xff", b'{"kind": "pacman", "sha1": {}}', b"[" * 8000])
def test_a_bad_manifest_is_refused(text, tmp_path):
    with pytest.raises(RomError, match="is not a manifest"):
        load_rom_set(write_folder(tmp_path, {MANIFEST: text}))


def test_the_loader_needs_no_numpy():
    code = "import sys, emulator.arcade.roms; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
