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
        #: For each built script, the shared chunks that it imports at once.
        self.imported_by: dict[str, list[str]] = {}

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

    def inline(self, source: str, **options: Any) -> str:
        """The text of a script or style sheet that is to stand in a page."""
        folder = str(self._site.folder)
        built = self._run(entryPoints=[source], outdir=folder, entryNames="inline", **options)
        path = self._site.folder / built[source]
        text = path.read_text(encoding="utf-8").strip()
        path.unlink()
        return text

    def style(self, source: str) -> str:
        """The text of a style sheet that is to stand in a page. Its fonts go to assets/."""
        return self.inline(source, loader={".woff2": "file"}, assetNames="assets/[name]-[hash]")

    def module(self, source: str, name: str, constants: Mapping[str, Any], **options: Any) -> str:
        """Bundle a module that shares no code with the others."""
        return self._run(
            entryPoints=[source],
            outdir=str(self._site.folder),
            entryNames=f"assets/{name}-[hash]",
            format="esm",
            define={name: json.dumps(value) for name, value in constants.items()},
            **options,
        )[source]

    def _address(self, path: str) -> str:
        return (ROOT / path).resolve().relative_to(self._site.folder).as_posix()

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
        for path, output in report["outputs"].items():
            self.imported_by[self._address(path)] = [
                self._address(each["path"])
                for each in output["imports"]
                if each["kind"] == "import-statement" and not each.get("external")
            ]
        return {
            output["entryPoint"]: self._address(path)
            for path, output in report["outputs"].items()
            if "entryPoint" in output
        }
