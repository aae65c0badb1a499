import pytest

from tests.farm.cli import GATED, TOY, Background, coordinator, refusal, results

EXPERIMENT = f"""
problem = '{GATED}'
seeds = 2
selection = ['rank', 'tournament']
drop = [[], ['-']]
generations = 6
"""


def test_every_combination_runs_once_and_equals_a_run_of_its_own(tmp_path):
    (tmp_path / "study.toml").write_text(EXPERIMENT)
    sweep = Background(tmp_path, "run", "study.toml")
    sweep.hear("[1/8]")
    sweep.process.kill()
    sweep.process.wait()
    assert "of 8 runs" in coordinator(tmp_path, "run", "study.toml").stdout
    assert "Evolving 0 of 8 runs" in coordinator(tmp_path, "resume", "runs/study").stdout
    assert coordinator(tmp_path, "status", "runs/study").stdout.count("finished") == 8

    assert "Evolving 8 of 8 runs" in coordinator(tmp_path, "run", "study.toml", "--generations", 8).stdout
    flags = ("--seed", 2, "--selection", "rank", "--drop", "-", "--generations", 8)
    coordinator(tmp_path, "run", "--problem", GATED, *flags, "--out", "own")
    assert results(tmp_path / "runs/study/seed=2,selection=rank,drop=-") == results(tmp_path / "own")
    assert "other settings" in refusal(tmp_path, "run", "study.toml", "--generations", 8, "--population", 9)


def test_problems_share_a_farm(tmp_path):
    (tmp_path / "two.toml").write_text(f"problem = ['{GATED}', '{TOY}']\ngenerations = 2\n")
    table = coordinator(tmp_path, "run", "two.toml").stdout
    assert "the gated problem" in table and "the toy problem" in table


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mutation-rate = [0.1, 7]", "mutation-rate must be from 0 to 1"),
        ("seeds = [1, 1]", "each once"),
        ("seeds = 20000", "limit of 10,000 runs"),
        ("workers = [1, 2]", "cannot be a list"),
    ],
)
def test_a_faulty_sweep_writes_nothing(line, message, tmp_path):
    (tmp_path / "bad.toml").write_text(f"problem = '{TOY}'\n{line}")
    assert message in refusal(tmp_path, "run", "bad.toml")
    assert not (tmp_path / "runs").exists()
