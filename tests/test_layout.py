"""The layout that docs/architecture.md shows: imports point one way, and the core names no game."""

import ast
import re
import subprocess
import sys

import pytest

from tests.places import ROOT

MAY_IMPORT = {"emulator": set(), "protocol": set(), "gp": set(), "farm": {"gp", "protocol"}}
# Each folder or file imports only those before it.
ORDER = {
    "gp": "errors support trees sexp arithmetic replay problem interpreters evolution analysis authoring problems api",
    "farm": "terminal files hosts options ssh server network deploy storage experiment "
    "viewing animation report commands",
}
GAME_WORDS = re.compile(r"pac-?man|arena|\broms?\b|atari|arcade|ale.py|ghost", re.IGNORECASE)


def sources(package):
    paths = sorted((ROOT / package).rglob("*.py"))
    assert paths
    return paths


def imports(path):
    """Yield each imported name as its parts, those inside functions too."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, path
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def is_a_game(path):
    return path.is_relative_to(ROOT / "gp" / "problems")


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_packages_import_one_way(package):
    for path in sources(package):
        allowed = {package, *MAY_IMPORT[package], *["emulator"] * is_a_game(path)}
        assert {parts[0] for parts in imports(path)} & set(MAY_IMPORT) <= allowed, path


@pytest.mark.parametrize("package", ORDER)
def test_folders_import_one_way(package):
    order = [*ORDER[package].split(), "__init__"]
    rooms = {path: path.relative_to(ROOT / package).parts[0].removesuffix(".py") for path in sources(package)}
    assert set(rooms.values()) == set(order)
    for path, room in rooms.items():
        used = {parts[1] if parts[1:] else "__init__" for parts in imports(path) if parts[0] == package}
        assert used <= set(order[: order.index(room) + 1]), path


@pytest.mark.parametrize("package", ORDER)
def test_few_files_stand_at_the_top(package):
    assert len(list((ROOT / package).glob("*.py"))) <= 8


@pytest.mark.parametrize("package", ["gp", "farm", "protocol"])
def test_the_core_names_no_game(package):
    for path in (path for path in sources(package) if not is_a_game(path)):
        assert not GAME_WORDS.findall(path.read_text()), path
        assert not [parts for parts in imports(path) if parts[:2] == ["gp", "problems"]], path


def test_importing_the_library_or_the_commands_loads_no_game():
    script = "import sys, gp, farm.commands.coordinator, farm.commands.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "gp.api" in loaded
    assert not {name.partition(".")[0] for name in loaded} & {"emulator", "numba", "numpy", "scipy"}


def test_the_tests_mirror_the_folders():
    for path in (ROOT / "tests").rglob("test_*.py"):
        assert (ROOT / path.parent.relative_to(ROOT / "tests")).is_dir(), path


@pytest.mark.parametrize("package", ORDER)
def test_the_architecture_page_shows_the_folders_in_order(package):
    listing = re.search(
        rf"^{package}/.*\n((?:  .*\n)+)", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE
    )
    folders = [name for name in ORDER[package].split() if (ROOT / package / name).is_dir()]
    assert re.findall(r"^  (\w+)/", listing[1], re.MULTILINE) == folders
