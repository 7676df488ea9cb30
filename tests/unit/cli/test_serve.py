import socket

import pytest

from shashki.cli import main, serve


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(serve, "_SITES", [tmp_path])
    return tmp_path


def test_without_a_built_site_it_says_how_to_build_one(site, capsys):
    assert main(["serve"]) == 1
    assert "python3 build.py" in capsys.readouterr().err


def test_a_taken_port_is_named(site, capsys):
    (site / "index.html").touch()
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        assert main(["serve", "--port", str(taken)]) == 1
    assert capsys.readouterr().err.splitlines() == [
        f"shashki: port {taken} is in use; choose another with --port",
    ]


def test_an_impossible_port_is_named(shashki):
    status, _, (error,) = shashki("serve", "--port", 70000)
    assert status == 2
    assert "from 0 to 65535, not '70000'" in error
