"""Finds a ROM set in a zip or folder. Standard library only, for the sake of a server's network process."""

import hashlib
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from emulator.arcade.chips import KINDS, ORIGINALS, Chip

MANIFEST = "romset.json"
MAX_MANIFEST_BYTES = 8192
MAX_ARCHIVE_BYTES = 8 << 20  # an archive's whole index is read on opening; a merged set is far smaller
MAX_FILES = 100_000  # looked at in one search, those in archives included

# Searched first in a folder, and beside the path given, since a split set leaves files in its parent.
_FAMILY = ("mspacman", "mspacmab", "pacman", "pacmanm", "puckman")
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others without a limit
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class RomError(Exception):
    """A ROM set cannot be used. The message is for the user."""


@dataclass(frozen=True)
class RomSet:
    kind: str  # a key of KINDS
    files: Mapping[str, bytes] = field(repr=False)  # a folder that holds just these loads as the same set

    @property
    def checksum(self) -> str:
        contents = b"".join(self.files[name] for name in KINDS[self.kind].names())
        return hashlib.sha256(self.kind.encode() + contents).hexdigest()[:16]


def homemade_set(kind: str, files: Mapping[str, bytes]) -> RomSet:
    """Return a set of one's own making, with the manifest that declares it."""
    chips = {name: files[name] for name in KINDS[kind].names()}
    manifest = {"kind": kind, "sha1": {name: _sha1(contents) for name, contents in chips.items()}}
    return RomSet(kind, {**chips, MANIFEST: json.dumps(manifest, indent=2).encode()})


def load_rom_set(path: Path) -> RomSet:
    """Return the set in a zip or folder, whatever its files are called, or raise RomError."""
    _check_container(path)
    declared = _read_manifest(path)
    kinds, chips = ([declared[0]], declared[1]) if declared else (list(KINDS), ORIGINALS)
    search = _Search(chips)
    search.look_through(_entries(path), kinds[0])
    kind = max(kinds, key=search.evidence_for)
    for relative in _family_in(path.absolute().parent):
        search.look_through(_entries(relative), kind)
    if search.lacks(kind):
        raise RomError(search.complaint(path, kind))
    files = {name: search.found[name] for name in KINDS[kind].names()}
    return homemade_set(kind, files) if declared else RomSet(kind, files)


class _Entry(NamedTuple):
    """A file, on its own or in an archive."""

    name: str
    size: int = 0
    crc: int | None = None
    open: Callable[[], IO[bytes]] | None = None

    def read(self) -> bytes:
        """Return nothing for a file that cannot be read, which then counts as damaged."""
        if self.open is None:
            return b""
        try:
            with self.open() as file:
                return file.read(self.size)
        except _UNREADABLE:
            return b""


class _Search:
    def __init__(self, chips: Mapping[str, Chip]) -> None:
        self.chips = chips
        self.found: dict[str, bytes] = {}
        self.names_seen: set[str] = set()
        self.files_left = MAX_FILES

    def look_through(self, entries: Iterable[_Entry], kind: str) -> None:
        """Gather chips until `kind` is complete."""
        if not self.lacks(kind):
            return
        for entry in islice(entries, self.files_left):
            self.files_left -= 1
            self.names_seen.add(entry.name.lower())
            if any(_may_be(entry, chip) for chip in self.chips.values()):
                self._identify(entry.read())
                if not self.lacks(kind):
                    return

    def _identify(self, contents: bytes) -> None:
        identity = len(contents), _sha1(contents)
        self.found |= {
            name: contents for name, chip in self.chips.items() if (chip.size, chip.sha1) == identity
        }

    def lacks(self, kind: str) -> list[str]:
        return [name for name in KINDS[kind].names() if name not in self.found]

    def evidence_for(self, kind: str) -> tuple[int, int]:
        names = set(KINDS[kind].names())
        return len(names & self.found.keys()), len(names & self.names_seen)

    def complaint(self, path: Path, kind: str) -> str:
        if not self.files_left:
            return f"{path} holds over {MAX_FILES:,} files, the limit of a search. Name the set's own zip."
        if "namcopac.6e" in self.names_seen and kind == "pacman":
            return f"{path} holds Namco's Pac-Man program, which is not supported. Use pacmanm.zip."
        if self.evidence_for(kind) == (0, 0):
            return f"{path} holds no ROM set. Name a zip or folder with one of: {', '.join(KINDS)}."
        faults = ", ".join(
            f"{name} is {'damaged' if name in self.names_seen else 'missing'}" for name in self.lacks(kind)
        )
        return (
            f"The {kind} set in {path} cannot be used: {faults}.\nSupply good copies, and keep a split set "
            f"beside its parent. A set of your own making lists its checksums in {MANIFEST}."
        )


def _may_be(entry: _Entry, chip: Chip) -> bool:
    return entry.size == chip.size and (entry.crc == chip.crc or None in (entry.crc, chip.crc))


def _sha1(contents: bytes) -> str:
    return hashlib.sha1(contents, usedforsecurity=False).hexdigest()


def _check_container(path: Path) -> None:
    try:
        size = path.stat().st_size
    except OSError as error:
        raise RomError(f"Cannot read the ROM set {path}: {error.strerror}. Name a zip or a folder.") from None
    if path.is_dir():
        return
    if size > MAX_ARCHIVE_BYTES:
        raise RomError(f"{path} is over {MAX_ARCHIVE_BYTES >> 20} MiB, the limit for a ROM set. Unpack it.")
    if not (path.is_file() and zipfile.is_zipfile(path)):
        raise RomError(f"{path} is not a readable zip. Name a zip, or a folder with the unpacked files.")


def _read_manifest(path: Path) -> tuple[str, dict[str, Chip]] | None:
    """Return the kind and chips that a set declares, if it does."""
    for entry in _file_entries(path / MANIFEST) if path.is_dir() else _archive_entries(path):
        if entry.name == MANIFEST:
            try:
                manifest = json.loads(entry.read() if entry.size <= MAX_MANIFEST_BYTES else b"")
                kind, sha1 = manifest["kind"], manifest["sha1"]
                names = KINDS[kind].names()
                return kind, {name: Chip(ORIGINALS[name].size, None, sha1[name].lower()) for name in names}
            except ValueError, LookupError, TypeError, AttributeError, RecursionError:
                raise RomError(
                    f'{MANIFEST} in {path} is not a manifest. It needs "kind" ({", ".join(KINDS)}) and '
                    '"sha1", with a checksum for each file of that kind.'
                ) from None
    return None


def _family_in(folder: Path) -> list[Path]:
    places = [folder / (name + suffix) for name in _FAMILY for suffix in (".zip", "")]
    return [place for place in places if os.access(place, os.R_OK)]


def _entries(path: Path) -> Iterator[_Entry]:
    if not path.is_dir():
        yield from _archive_entries(path)
        return
    for place in _family_in(path):
        yield from _folder_entries(place) if place.is_dir() else _file_entries(place)
    yield from _folder_entries(path)


def _folder_entries(path: Path) -> Iterator[_Entry]:
    for folder, subfolders, names in os.walk(path):
        subfolders.sort()
        yield _Entry("")  # so that empty folders count towards the limit too
        for name in sorted(names):
            yield from _file_entries(Path(folder, name))


def _file_entries(path: Path) -> Iterator[_Entry]:
    if os.access(path, os.R_OK) and path.is_file():
        yield _Entry(path.name, path.stat().st_size, None, lambda: path.open("rb"))
        if path.suffix.lower() == ".zip":
            yield from _archive_entries(path)


def _archive_entries(path: Path) -> Iterator[_Entry]:
    """An archive that cannot be opened has no entries, since it may have nothing to do with the set."""
    try:
        if not path.is_file() or path.stat().st_size > MAX_ARCHIVE_BYTES:
            return
        archive = zipfile.ZipFile(path)
    except _UNREADABLE:
        return
    with archive:
        for member in archive.infolist():
            opener = partial(archive.open, member) if member.compress_type in _BOUNDED_METHODS else None
            yield _Entry(PurePosixPath(member.filename).name, member.file_size, member.CRC, opener)
