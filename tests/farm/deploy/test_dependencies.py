"""Which versions a host gets, with real pip over a folder of wheels."""

import zipfile
from importlib import metadata

import pytest

from farm.deploy.dependencies import dependencies
from farm.deploy.python import Python
from farm.ssh.errors import HostError

HOST = Python("3.15.1", "", "linux", "s390x", "glibc-2.36")


@pytest.fixture
def offer(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))

    def offer(name, version, *requires, python="cp315"):
        tag, folder = f"{python}-{python}-manylinux_2_28_s390x", f"{name}-{version}.dist-info"
        lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        with zipfile.ZipFile(tmp_path / f"{name}-{version}-{tag}.whl", "w") as wheel:
            wheel.writestr(
                f"{folder}/METADATA", "\n".join([*lines, *(f"Requires-Dist: {each}" for each in requires)])
            )
            wheel.writestr(f"{folder}/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")

    return offer


def versions(found):
    return [tuple(package.name.split("-")[:2]) for package in found.packages]


def test_our_version_goes_where_it_has_a_wheel(offer):
    ours = metadata.version("psutil")
    for version, python in [(ours, "cp314"), (ours, "cp315"), ("999", "cp315")]:
        offer("psutil", version, python=python)
    found = dependencies(HOST, ["psutil"])
    assert not found.remarks
    assert b"cp315" in zipfile.ZipFile(found.packages[0].archive()).read(f"psutil-{ours}.dist-info/WHEEL")


def test_otherwise_versions_that_fit_the_host_and_each_other_and_an_extra_only_if_it_can(offer):
    offer("numpy", metadata.version("numpy"), python="cp314")
    offer("numpy", "1.27")
    offer("numpy", "1.28")
    offer(
        "numba",
        "0.61.9",
        "numpy<1.28",
        "backport; python_version == '3.15'",
        "other; python_version != '3.15'",
    )
    offer("backport", "1.0")
    found = dependencies(HOST, ["numpy>=1.26", "numba>=0.61"], extras=["ale-py"])
    assert versions(found) == [("backport", "1.0"), ("numba", "0.61.9"), ("numpy", "1.27")]
    assert found.remarks[0].startswith("no ale-py") and found.remarks[1].startswith("numpy 1.27 in place of")


def test_nothing_below_our_bounds_goes(offer):
    offer("numpy", "1.0")
    with pytest.raises(HostError, match=r"cannot fetch numpy>=1.26 here for its Python 3.15.1"):
        dependencies(HOST, ["numpy>=1.26"])
