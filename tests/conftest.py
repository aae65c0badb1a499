import os

import pytest

from gp.support.garbage import rare_collections
from tests.farm.lab import Lab

# Why a test may skip under --no-skips: public files that are no part of the project, and one kind of processor.
EXCUSES = ("Z80_VECTORS", "screenshots", "x86-64")


@pytest.fixture(autouse=True, scope="session")
def private_folders(request, tmp_path_factory):
    """Keep the tests' keys and compiled kernels out of the user's own folders. Kernels last between runs."""
    for name in ("CONFIG", "DATA", "STATE"):
        os.environ[f"XDG_{name}_HOME"] = str(tmp_path_factory.mktemp(name.lower()))
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its threads spin in each process that imports NumPy
    kept = getattr(request.config, "cache", None)
    os.environ["XDG_CACHE_HOME"] = str(kept.mkdir("kernels") if kept else tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True, scope="session")
def quicker_compiling():
    with rare_collections():
        yield


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTICS_FOLDER", str(tmp_path))
    with Lab(tmp_path) as lab:
        yield lab


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the tests marked slow too")
    parser.addoption("--no-skips", action="store_true", help="fail a test that skips, but for a few reasons")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips"):
        reason = str(report.longrepr)
        if not any(excuse in reason for excuse in EXCUSES):
            report.outcome, report.longrepr = "failed", f"skipped under --no-skips: {reason}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)
