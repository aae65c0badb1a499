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


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2.5\n3,4\n",
        "sep=;\nMy results;\n\nx;y\n1;2.5\n3;4",
        '\ufeff\r\n"x" ;y;\r\n 1;2.5;\r\n;;\r\n3e0;4;',
        "x\ty\n1\t2.5\n3\t4",
        '"x", "y"\n"1", "2.5"\n3,4',
    ],
)
def test_columns_as_people_save_them(text, tmp_path):
    (tmp_path / "a.csv").write_text(text, newline="")
    assert {name: list(values) for name, values in gp.read_columns(tmp_path / "a.csv").items()} == {
        "x": [1, 3],
        "y": [2.5, 4],
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x;y\n1;2,5", "line 2, column 'y': '2,5' is not a number"),
        ("x,y\n1,", "line 2, column 'y': '' is not"),
        ("1,2\n3,4", "must be headings"),
        ("x,x\n3,4", "two columns are headed 'x'"),
        ("x,y\n1,2,5", "'5' has no heading"),
        ("x,y\n", "at least one row"),
    ],
)
def test_ambiguous_columns_are_refused(text, message, tmp_path):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(gp.UserError, match=message):
        gp.read_columns(tmp_path / "a.csv")
