"""The account's own cache folder."""

import os
from pathlib import Path


def cache_folder(*names: str) -> Path:
    """Return a folder that only this account can enter: compiled kernels are pickles, so must be our own."""
    top = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gp-farm"
    top.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = top.joinpath(*names)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
