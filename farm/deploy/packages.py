"""What a host is sent: zip archives that it unpacks side by side, each named by what it holds."""

import tempfile
import threading
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path

from packaging.utils import canonicalize_name

from gp.authoring.problem_file import OUR_PACKAGES
from gp.support.fingerprint import content, digest, source_files
from gp.support.folders import cache_folder

_building = threading.Lock()


@dataclass(frozen=True)
class Package:
    name: str
    archive: Callable[[], Path]  # which is made when it is first needed

    def unpacked_bytes(self) -> int:
        with zipfile.ZipFile(self.archive()) as archive:
            return sum(each.file_size for each in archive.infolist())


def cached_archive(name: str, build: Callable[[Path], None]) -> Path:
    """Return an archive that is built once and kept in the cache folder."""
    path = cache_folder("packages") / f"{name}.zip"
    with _building:
        if not zipfile.is_zipfile(path):
            with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
                build(Path(scratch) / path.name)
                (Path(scratch) / path.name).replace(path)
    return path


def package_of_files(label: str, files: Mapping[str, Path | bytes]) -> Package:
    contents = (
        name.encode() + b"\0" + (each if isinstance(each, bytes) else content(each))
        for name, each in sorted(files.items())
    )
    name = f"{label}-{digest(contents)}"
    return Package(name, partial(cached_archive, name, partial(_pack, files)))


def our_package() -> Package:
    return package_of_files("gp-farm", source_files(OUR_PACKAGES))


def installed_package(distribution: metadata.Distribution) -> Package:
    build = digest((distribution.read_text(name) or "").encode() for name in ("WHEEL", "RECORD"))
    name = f"{canonicalize_name(distribution.name)}-{distribution.version}-{build}"
    return Package(name, partial(cached_archive, name, partial(_pack_installed, distribution)))


def _pack_installed(distribution: metadata.Distribution, archive: Path) -> None:
    inside = [each for each in distribution.files or () if ".." not in each.parts and each.suffix != ".pyc"]
    _pack({each.as_posix(): Path(each.locate()) for each in inside}, archive)


def _pack(files: Mapping[str, Path | bytes], archive: Path) -> None:
    with zipfile.ZipFile(
        archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as zipped:
        for name, each in files.items():
            if isinstance(each, bytes):
                zipped.writestr(name, each)
            else:
                zipped.write(each, name)
