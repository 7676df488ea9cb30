import io

import pytest

from shashki.cli import main


@pytest.fixture
def shashki(capsys, monkeypatch):
    """Run the command in this process: gives its status, output lines and error lines."""

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        output, errors = capsys.readouterr()
        return status, output.splitlines(), errors.splitlines()

    return run
