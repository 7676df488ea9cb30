"""Build the site into dist/."""

from __future__ import annotations

import base64
import hashlib
import shutil
import sys
from string import Template
from typing import Any

from shashki.store.settings import LANGUAGES
from tools.site import CACHE, PACKAGE, ROOT, catalogues, runtime
from tools.site.bundles import Bundle, read_bundles
from tools.site.bytecode import Bytecode, precompile
from tools.site.notices import notices
from tools.site.output import Site, archive, digest
from tools.site.page import index_html
from tools.site.scripts import Bundler
from tools.site.styles import collisions

_GLUE = "static/js/glue.js"


def _bundle_archive(bundle: Bundle, bytecode: Bytecode) -> bytes:
    files = {}
    for path in bundle.files:
        name = path.relative_to(PACKAGE.parent).as_posix()
        if path in bytecode.app:
            files[f"{name}c"] = bytecode.app[path]
        else:
            files[name] = path.read_bytes()
    for language in LANGUAGES:
        if catalogue := catalogues.compiled(language, bundle.name):
            files[f"shashki/locales/{language}/{bundle.name}.mo"] = catalogue
    if bundle.name == "core":
        files["shashki/stdlib-rest.txt"] = "\n".join(bytecode.rest_names).encode()
    return archive(files)


def _precache_list(site: Site) -> list[dict[str, str | None]]:
    """Every file but config.json. Checksums keep a cut or mixed download out of the cache."""
    entries = []
    for path in sorted(site.folder.rglob("*")):
        url = path.relative_to(site.folder).as_posix()
        if path.is_file() and url != "config.json":
            content = path.read_bytes()
            entry = {"url": url, "revision": None if url.startswith("assets/") else digest(content)}
            # Some hosts rewrite HTML on its way out.
            if url != "index.html":
                checksum = base64.b64encode(hashlib.sha256(content).digest()).decode()
                entry["integrity"] = f"sha256-{checksum}"
            entries.append(entry)
    return entries


def build(site: Site) -> None:
    if faults := list(collisions(read_bundles())):
        sys.exit("\n".join(faults))
    bundles = {name: bundle for name, bundle in read_bundles().items() if bundle.shipped}
    bytecode = precompile([source for bundle in bundles.values() for source in bundle.sources])
    pyodide = runtime.write_pyodide(site, bytecode.stdlib)
    pyscript = runtime.write_pyscript(site)
    wheels = runtime.download_wheels()

    bundler = Bundler(site)
    scripts = {f"{b.name}-script": b.script for b in bundles.values() if b.script}
    styles = {f"{b.name}-style": b.style for b in bundles.values() if b.style}
    built = bundler.assets({"glue": _GLUE, **scripts, **styles})
    listed: dict[str, Any] = {
        name: {
            "archive": site.asset(f"{name}.zip", _bundle_archive(bundle, bytecode)),
            "needs": bundle.needs,
            "script": built.get(bundle.script or ""),
            "style": built.get(bundle.style or ""),
        }
        for name, bundle in bundles.items()
    }
    core = listed["core"]["archive"]
    config = Template((ROOT / "pyscript.toml").read_text(encoding="utf-8"))
    site.write("pyscript.toml", config.substitute(pyodide=pyodide, core=core).encode())
    modules = [built[_GLUE], *pyscript, f"{pyodide}/pyodide.mjs", f"{pyodide}/pyodide.asm.mjs"]
    files = [f"{pyodide}/pyodide.asm.wasm", f"{pyodide}/python_stdlib.zip", core]
    files += [f"{pyodide}/pyodide-lock.json", "pyscript.toml"]
    manifest = {
        "bundles": listed,
        "glue": built[_GLUE],
        "pyscript": pyscript[0],
        "worker": site.asset("worker.py", (ROOT / "static/worker.py").read_bytes()),
        "stdlibRest": site.asset("stdlib-rest.zip", bytecode.rest),
        "wheels": {n.split("-")[0]: site.write(f"assets/{n}", w) for n, w in wheels.items()},
        "firstModules": {name: site.size(name) for name in modules},
        "firstFiles": {name: site.size(name) for name in files},
    }
    boot = bundler.classic("static/js/boot.js", "assets/boot-[hash]", {})
    site.write("index.html", index_html(manifest, boot=boot, style=listed["core"]["style"]))
    shutil.copytree(ROOT / "static/icons", site.folder / "icons")
    for source in (*(ROOT / "static").glob("*.json"), ROOT / "puzzles.json"):
        site.write(source.name, source.read_bytes())

    workbox = {"workbox-core", "workbox-precaching", "workbox-routing", "workbox-strategies"}
    site.write("licences.txt", notices(bundler.packages | workbox, wheels).encode())
    constants = {"PRECACHE": _precache_list(site), "process.env.NODE_ENV": "production"}
    bundler.classic("static/js/service-worker.js", "sw", constants)


def main() -> None:
    # Built aside and then moved, so that a failed build leaves the last good site in place.
    fresh, dist = CACHE / "site", ROOT / "dist"
    shutil.rmtree(fresh, ignore_errors=True)
    build(Site(fresh.resolve()))
    shutil.rmtree(dist, ignore_errors=True)
    shutil.move(fresh, dist)
    print(f"Built the site in {dist}")


if __name__ == "__main__":
    main()
