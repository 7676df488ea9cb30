"""JavaScript and CSS, bundled by esbuild."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tools.site import ROOT
from tools.site.output import Site


class Bundler:
    def __init__(self, site: Site) -> None:
        self._site = site
        #: The npm packages whose code has gone into the site.
        self.packages: set[str] = set()

    def assets(self, entries: Mapping[str, str]) -> dict[str, str]:
        """Bundle `{name: source file}` into assets/, and return each source's address."""
        return self._run(
            entryPoints=[{"out": name, "in": source} for name, source in entries.items()],
            outdir=str(self._site.folder / "assets"),
            entryNames="[name]-[hash]",
            format="esm",
            splitting=True,
            loader={".woff2": "file"},
        )

    def classic(self, source: str, target: str, constants: Mapping[str, Any]) -> str:
        """Bundle a script that is no module. `[hash]` in the target stands for its content."""
        return self._run(
            entryPoints=[source],
            outdir=str(self._site.folder),
            entryNames=target,
            format="iife",
            define={name: json.dumps(value) for name, value in constants.items()},
        )[source]

    def _run(self, **options: Any) -> dict[str, str]:
        result = subprocess.run(
            ["node", Path(__file__).with_name("esbuild.mjs")],
            input=json.dumps(options).encode(),
            stdout=subprocess.PIPE,
            cwd=ROOT,
            check=True,
        )
        report = json.loads(result.stdout)
        for path in report["inputs"]:
            if "node_modules/" in path:
                scope, name, *_ = path.rpartition("node_modules/")[2].split("/")
                self.packages.add(f"{scope}/{name}" if scope.startswith("@") else scope)
        return {
            output["entryPoint"]: (ROOT / path).resolve().relative_to(self._site.folder).as_posix()
            for path, output in report["outputs"].items()
            if "entryPoint" in output
        }
