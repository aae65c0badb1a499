import pytest

import gp
from tests.places import ROOT


@pytest.mark.parametrize(
    ("name", "optimum"),
    [("regression", 0), ("parity", 32), ("multiplexer", 2048), ("ant", 89), ("cartpole", 500)],
)
def test_an_example_reaches_its_optimum_with_its_own_defaults(name, optimum):
    assert gp.evolve(gp.load(ROOT / f"examples/{name}.py")).score == pytest.approx(optimum, abs=1e-20)


@pytest.mark.parametrize("environment", ["Pendulum-v1", "FrozenLake-v1"])
def test_the_cartpole_file_serves_for_other_environments(environment, tmp_path):
    source = (ROOT / "examples/cartpole.py").read_text()
    (tmp_path / "other.py").write_text(source.replace('NAME = "CartPole-v1"', f'NAME = "{environment}"'))
    evolved = gp.evolve(gp.load(tmp_path / "other.py"), population=6, generations=1, validation_games=1)
    assert -2000 < evolved.score <= 1
