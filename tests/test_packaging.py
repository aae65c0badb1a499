import shutil
import subprocess
import sys
import zipfile

from gp.authoring.problem_file import OUR_PACKAGES
from tests.places import ROOT


def test_a_wheel_holds_every_file_of_the_four_packages_and_nothing_else(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "runs", "build")
    )
    wanted = {
        path.relative_to(source).as_posix()
        for name in OUR_PACKAGES
        for path in (source / name).rglob("*")
        if path.is_file()
    }
    build = [
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--quiet",
    ]
    subprocess.run([*build, "--wheel-dir", tmp_path, source], check=True)
    (wheel,) = tmp_path.glob("gp_farm-*.whl")
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == wanted
