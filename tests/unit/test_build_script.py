import subprocess
import sys

import pytest

from tools.site import ROOT


def build(folder, *arguments):
    command = [sys.executable, ROOT / "build.py", *arguments]
    done = subprocess.run(command, env={"PATH": str(folder)}, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stderr.splitlines()


def test_without_node_it_says_so_in_one_sentence(tmp_path):
    (line,) = build(tmp_path, "serve")
    assert "needs Node 20 or newer" in line


@pytest.mark.skipif(sys.platform == "win32", reason="the old Node is a shell script")
def test_an_old_node_is_named(tmp_path):
    for name in ("node", "npm"):
        (tmp_path / name).write_text("#!/bin/sh\necho v18.1.0\n")
        (tmp_path / name).chmod(0o755)
    assert build(tmp_path) == ["Shashki needs Node 20 or newer to build, and this is v18.1.0."]
