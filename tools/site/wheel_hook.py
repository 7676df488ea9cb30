"""Hatch build hook: a wheel carries the built site, so that `shashki serve` needs no Node."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def leave_out_tables(site: Path) -> None:
    """The engine's folder has the tables too, so only what stands around each in its archive stays.

    `shashki serve` puts the archive together again.
    """
    for path in site.rglob("*tables*.zip"):
        with zipfile.ZipFile(path) as archive:
            tables = [archive.read(n) for n in archive.namelist() if n.endswith(".tables")]
        if tables:
            head, tail = path.read_bytes().split(tables[0])
            Path(f"{path}.head").write_bytes(head)
            Path(f"{path}.tail").write_bytes(tail)
            path.unlink()


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        # An installer isolates its build through PYTHONPATH, which would hide the build's own venv.
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        subprocess.run([sys.executable, root / "build.py"], env=environment, check=True)
        site = root / ".cache/wheel-site"
        shutil.rmtree(site, ignore_errors=True)
        leave_out_tables(shutil.copytree(root / "dist", site))
        build_data["force_include"][str(site)] = "shashki/site"
