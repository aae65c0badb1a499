"""A hash of everything that decides a score, taken without importing any of it."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

LARGEST_SOURCE = 2**22
SCORING_PACKAGES = ("emulator", "gp")
TEXT_SUFFIXES = (".py", ".txt", ".sexp")
UNSCORED_FOLDER = "champions"  # opponents decide scores, but a champion decides none but its own


def digest(parts: Iterable[bytes]) -> str:
    hashes = b"".join(hashlib.sha256(part).digest() for part in parts)
    return hashlib.sha256(hashes).hexdigest()[:16]


def content(path: Path) -> bytes:
    """Return a file's hash. Text gets plain line ends first, since a checkout may have changed them."""
    if path.suffix in TEXT_SUFFIXES and path.stat().st_size < LARGEST_SOURCE:
        return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def package_folder(name: str) -> Path:
    """Return where one of our packages lies, without importing it."""
    spec = find_spec(name)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent


def source_files(packages: Iterable[str]) -> dict[str, Path]:
    """Return the code and programs of some of our packages, by their paths from the top."""
    return {
        path.relative_to(folder.parent).as_posix(): path
        for folder in map(package_folder, packages)
        for path in folder.rglob("*")
        if path.suffix in TEXT_SUFFIXES
    }


@cache
def library_fingerprint() -> str:
    files = sorted(source_files(SCORING_PACKAGES).items())
    return digest(
        name.encode() + b"\0" + content(path) for name, path in files if path.parent.name != UNSCORED_FOLDER
    )
