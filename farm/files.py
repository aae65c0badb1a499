"""Reading what users write, and writing what must survive a crash."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from gp.errors import UserError

MAX_TEXT_BYTES = 16 * 2**20


def read_text(path: Path, limited: bool = True) -> str:
    """Return a user's UTF-8 file, whatever its line ends and with or without a byte-order mark."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_TEXT_BYTES + 1 if limited else -1)
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text; save it again with that encoding") from None
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    if limited and len(text) > MAX_TEXT_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_TEXT_BYTES // 2**20} MiB")
    return text


def write_synced(path: Path, text: str, mode: str = "w") -> None:
    with path.open(mode, encoding="utf-8", newline="") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def replace_text(path: Path, text: str, predecessor: Path | None = None) -> None:
    """Write a file so that a reader finds the whole of it, old or new. The old one may be kept."""
    draft = path.with_name(f".{path.name}.new")
    write_synced(draft, text)
    if predecessor is not None and path.exists():
        path.replace(predecessor)
    draft.replace(path)


def copy_synced(source: Path, copy: Path, twin: Path | None = None) -> None:
    """`twin` is an earlier copy, to which this one becomes a hard link where the file system has those."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    if twin is not None:
        with suppress(OSError):
            return copy.hardlink_to(twin)
    with suppress(shutil.SameFileError):
        shutil.copyfile(source, copy)
    sync(copy)


def sync(path: Path) -> None:
    """Have a file or a folder written to its disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:  # some network file systems cannot sync a folder
            raise
    finally:
        os.close(descriptor)
