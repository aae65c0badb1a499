"""The problems that come with gp-farm, found by their folders and never by name."""

import importlib
import pkgutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gp.problem import Assets, Plugin
from gp.support.fingerprint import package_folder

FOLDER = package_folder("gp") / "problems"


def _find_plugins() -> dict[str, Plugin]:
    names = [each.name for each in pkgutil.iter_modules([str(FOLDER)]) if each.ispkg]
    plugins = {name: importlib.import_module(f"gp.problems.{name}.plugin").PLUGIN for name in names}
    return dict(sorted(plugins.items(), key=lambda item: not item[1].is_default))


SHIPPED = _find_plugins()
DEFAULT_PROBLEM = next(iter(SHIPPED))
ASSETS = {asset.name: asset for plugin in SHIPPED.values() for asset in plugin.assets}


def assets_in(settings: Mapping[str, Any]) -> Assets:
    return {name: Path(settings[name]) for name in ASSETS if settings.get(name)}


def shipped_programs() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.rglob("*.sexp"))}
