import pytest

import gp


@pytest.fixture
def read(tmp_path):
    def read(text_of_file, **choices):
        (tmp_path / "a.csv").write_text(text_of_file, newline="")
        return {name: list(values) for name, values in gp.read_columns(tmp_path / "a.csv", **choices).items()}

    return read


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2.5\n3,4\n",
        "sep=;\nMy results;\n\nx;y\n1;2.5\n3;4",
        '\ufeff\r\n"x" ;y;\r\n 1;2.5;\r\n;;\r\n3e0;4;',
        "x\ty\n1\t2.5\n3\t4",
        '"x", "y"\n"1", "2.5"\n3,4',
        "x, y\n1, 2.5\n3, 4",
        ",x,y\n0,1,2.5\n1,3,4\n",
        ",x,y\n2024-01-01,1,2.5\n2024-01-02,3,4\n",
        "x;y\n1;2,5\n3;4,0\n",
        'x,y\n1,"2,5"\n3,4\n',
        "x   y\n 1  2.5 \n 3  4\n",
        "x y\n1 2,5\n3,0 4,0\n",
        "# x y\n1.0e+00 2.5e+00\n3.0e+00 4.0e+00\n",
    ],
)
def test_columns_as_people_save_them(text, read):
    assert read(text) == {"x": [1, 3], "y": [2.5, 4]}


@pytest.mark.parametrize(
    ("text", "choices", "wanted"),
    [
        ("kind,y\noak,1\nelm,2", {"text": "skip"}, {"y": [1, 2]}),
        ("kind,y\noak,1\nelm,2", {"text": "encode"}, {"kind=elm": [0, 1], "kind=oak": [1, 0], "y": [1, 2]}),
        ("ill,y\nno,1\nyes,2", {"text": "encode", "target": "ill"}, {"y": [1, 2], "ill=yes": [0, 1]}),
        ("x,y\n1,?\n2,3\n,4\n5,NA", {"missing": "skip"}, {"x": [2], "y": [3]}),
        ("a,b,c,d\n1,2,oak,", {"columns": ["b"], "target": "a"}, {"b": [2], "a": [1]}),
        ("x;y\n1,500;2", {"decimal": ","}, {"x": [1.5], "y": [2]}),
        ("x;y\n1,500;2", {"decimal": "."}, {"x": [1500], "y": [2]}),
        ("x;y\n1.500;2,5", {}, {"x": [1500], "y": [2.5]}),
        ('x,y\n"1,500",2.5', {}, {"x": [1500], "y": [2.5]}),
        ("x,2019\n1,2", {}, {"x": [1], "2019": [2]}),
        (",x\n0,5\n1,6", {}, {"x": [5, 6]}),
        ("my x\n5\n6", {}, {"my x": [5, 6]}),
    ],
)
def test_choices(text, choices, wanted, read):
    assert list(read(text, **choices).items()) == list(wanted.items())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x;y\n1;2,500", "may mark decimals or thousands"),
        ("x;y\n1.5;2,5", "line 2, column 'x': '1.5' is not a number"),
        ("x,y\n1,2\n1,", "line 3, column 'y': the value is missing.*missing=.skip"),
        ("x,y\n1,2\n3,4 kg", "line 3, column 'y': '4 kg' is not a number"),
        ("kind,y\noak,1", "'kind' holds text.*text=.encode"),
        *(
            (f"{first}\n3;4;oak", "must be headings")
            for first in ("1;2;elm", "1e-3;-2;oak", "1,5;?;oak", "1;;elm")
        ),
        ("1,2\n3,4", "must be headings"),
        ("1\n3", "must be headings"),
        ("x,x\n3,4", "two columns are headed 'x'"),
        ("x,y\n1,2,5", "'5' has no heading"),
        (",y,z\n1.5,2,3", "'1.5' has no heading"),
        ("x,y\n", "at least one row"),
    ],
)
def test_ambiguous_columns_are_refused(text, message, read):
    with pytest.raises(gp.UserError, match=message):
        read(text)
