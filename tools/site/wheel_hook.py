"""Hatch build hook: a wheel carries the built site, so that `shashki serve` needs no Node."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        # An installer isolates its build through PYTHONPATH, which would hide the build's own venv.
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        subprocess.run([sys.executable, root / "build.py"], env=environment, check=True)
        build_data["force_include"][str(root / "dist")] = "shashki/site"
