import pytest

from farm.hosts import MAX_HOSTS, Host, parse_hosts, read_hosts
from gp.errors import UserError
from tests.places import ROOT


def test_a_file_as_people_save_it_means_the_same_as_a_clean_one(tmp_path):
    messy = (
        "\ufeff# salle é\r\n\r\n\tLab-01 \t# window\r\nAnn@LAB-02:50001\r\nlab-01:50000\r\n[::1]:50000#six"
    )
    (tmp_path / "hosts.txt").write_bytes(messy.encode())
    hosts = read_hosts(tmp_path / "hosts.txt")
    assert hosts == parse_hosts("lab-01\nAnn@lab-02:50001\n[::1]:50000\n", "clean")
    assert hosts == [Host("lab-01"), Host("lab-02", 50001, "Ann"), Host("::1", 50000)]
    assert list(map(str, hosts)) == ["lab-01", "lab-02:50001", "[::1]"]


@pytest.mark.parametrize(
    "line",
    [
        "a b",
        "-oProxyCommand=x",
        "-l@a",
        "a;b",
        "$(a)",
        "`a`",
        "a:",
        "a:0",
        "a:65536",
        "a:x",
        "@a",
        "::1",
        "[a]",
        "*",
    ],
)
def test_a_bad_line_is_named_by_its_number(line):
    with pytest.raises(UserError, match=r"hosts\.txt, line 3"):
        parse_hosts(f"good\n\n{line}\n", "hosts.txt")


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "cannot read"), (b"# none\n", "lists no hosts"), ("a".encode("utf-16"), "UTF-8")],
)
def test_a_file_of_no_use_is_the_users_mistake(tmp_path, content, words):
    if content:
        (tmp_path / "hosts.txt").write_bytes(content)
    with pytest.raises(UserError, match=words):
        read_hosts(tmp_path / "hosts.txt")


def test_the_limit_on_hosts():
    text = "".join(f"h{number}\n" for number in range(MAX_HOSTS))
    assert len(parse_hosts(text, "hosts.txt")) == MAX_HOSTS
    with pytest.raises(UserError, match="10,000 hosts"):
        parse_hosts(text + "one-more", "hosts.txt")


def test_only_localhost_without_a_port_gives_way_to_the_embedded_server():
    assert [host.is_plain_localhost for host in read_hosts(ROOT / "hosts.txt")] == [True]
    assert not any(host.is_plain_localhost for host in parse_hosts("localhost:50000\n127.0.0.1", "hosts.txt"))
