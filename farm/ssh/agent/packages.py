"""The packages of an install: what is missing, taking them in, and tidying them away."""

import hashlib
import json
import shutil
import sys
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from farm.ssh.agent.site import BLOCK_BYTES, Refusal, Site, read_json

MANIFEST = ".manifest.json"


def missing(site: Site, packages: list[str], thorough: bool) -> list[str]:
    """Claim packages, so that no other host's tidying takes them, and return those that are not whole."""
    site.update(wanted=packages)
    return [name for name in packages if not _is_whole(site.root / "packages" / name, thorough)]


def _is_whole(folder: Path, thorough: bool) -> bool:
    manifest = read_json(folder / MANIFEST)
    try:
        return bool(manifest) and all(
            (folder / name).stat().st_size == size
            and (not thorough or zlib.crc32((folder / name).read_bytes()) == checksum)
            for name, (size, checksum) in manifest.items()
        )
    except OSError:
        return False


def receive(site: Site, name: str, size: int, sha256: str) -> None:
    """Take the archive that follows the request, and put its contents in place in one move."""
    draft, final = site.own_folder / "draft", site.root / "packages" / name
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        _save_upload(draft / "upload.zip", size, sha256)
        with zipfile.ZipFile(draft / "upload.zip") as archive:
            archive.extractall(draft / "new")
            files = [each for each in archive.infolist() if not each.is_dir()]
        manifest = {each.filename: (each.file_size, each.CRC) for each in files}
        (draft / "new" / MANIFEST).write_text(json.dumps(manifest))
        final.parent.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):
            final.rename(draft / "broken")
        (draft / "new").rename(final)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _save_upload(path: Path, size: int, sha256: str) -> None:
    digest = hashlib.sha256()
    with path.open("wb") as file:
        while block := sys.stdin.buffer.read(min(BLOCK_BYTES, size - file.tell())):
            digest.update(block)
            file.write(block)
    if digest.hexdigest() != sha256:
        raise Refusal("an upload was cut short or damaged; run farm-deploy again")


def tidy(site: Site) -> None:
    """Delete the packages that no host of this install runs or wants."""
    present = set(site.root.glob("packages/*"))  # listed first: a package is claimed before it arrives
    try:
        records = [read_json(path) for path in site.root.glob("hosts/*/server.json")]
    except OSError:  # on NFS, one that another host is replacing; the next deploy tidies
        return
    lists = [[*each.get("wanted", ()), *each.get("plan", {}).get("packages", ())] for each in records]
    for folder in present - {site.root / "packages" / name for names in lists for name in names}:
        shutil.rmtree(folder, ignore_errors=True)
