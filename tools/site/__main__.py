"""Build the site into dist/."""

from __future__ import annotations

import json
import shutil
import sys
import zlib
from string import Template
from typing import Any

from shashki.store.records.settings import LANGUAGES
from tools.site import CACHE, PACKAGE, ROOT, catalogues, runtime
from tools.site.bundles import Bundle, read_bundles
from tools.site.bytecode import Bytecode, precompile
from tools.site.compression import write_copies
from tools.site.metadata import site_address
from tools.site.notices import notices
from tools.site.optional import OPTIONAL, optional_files, write_five_piece_tables, write_wheels
from tools.site.output import Site, archive
from tools.site.page import index_html
from tools.site.precache import precache_list
from tools.site.puzzle_parts import write_parts
from tools.site.rules_pages import write_rules_pages
from tools.site.scripts import Bundler
from tools.site.styles import collisions

_GLUE = "static/js/glue.js"


def _bundle_archive(site: Site, bundle: Bundle, bytecode: Bytecode) -> bytes:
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
    if bundle.name == "settings":
        files["shashki/optional-files.json"] = json.dumps(optional_files(site)).encode()
    if bundle.name == "puzzle-index":
        files["shashki/puzzle-index.json"] = write_parts(site.asset)
    # The core is compressed as a whole, and tables are compressed already.
    return archive(files, deflated=bundle.name != "core" and not bundle.name.endswith("-tables"))


def _first_download(site: Site, names: list[str]) -> dict[str, dict[str, object]]:
    """A file's weight is its share of the progress bar: about its size on the way."""
    return {n: {**site.facts(n), "weight": len(zlib.compress(site.read(n), 1))} for n in names}


def build(site: Site, address: str) -> None:
    """`address` is where the site will be published, or empty if that is not known."""
    if faults := list(collisions(read_bundles())):
        sys.exit("\n".join(faults))
    bundles = {name: bundle for name, bundle in read_bundles().items() if bundle.shipped}
    late = {
        source for bundle in bundles.values() if bundle.late_stdlib for source in bundle.sources
    }
    bytecode = precompile([s for bundle in bundles.values() for s in bundle.sources], late)
    wheels = runtime.download_wheels()

    bundler = Bundler(site)
    scripts = {f"{b.name}-script": b.script for b in bundles.values() if b.script}
    styles = {f"{b.name}-style": b.style for b in bundles.values() if b.style}
    core_style = styles.pop("core-style")
    built = bundler.assets({"glue": _GLUE, **scripts, **styles})
    five_pieces = write_five_piece_tables(site)
    # The optional ones come first, since the settings' archive lists them.
    archives = {
        bundle.name: site.asset(
            f"{OPTIONAL}/{bundle.name}.zip" if bundle.optional else f"{bundle.name}.zip",
            _bundle_archive(site, bundle, bytecode),
        )
        for bundle in sorted(bundles.values(), key=lambda bundle: not bundle.optional)
    }
    listed: dict[str, Any] = {
        name: {
            "archive": archives[name],
            "needs": bundle.needs,
            "script": built.get(bundle.script or ""),
            "style": built.get(bundle.style or ""),
        }
        | ({"lateStdlib": True} if bundle.late_stdlib else {})
        | ({"extras": bundle.extras} if bundle.extras else {})
        for name, bundle in bundles.items()
    }
    core = listed["core"]["archive"]
    files = [*runtime.write_pyodide(site, bytecode.stdlib), core]
    write_copies(site, files)
    interpreter = runtime.write_interpreter(site, bundler, files)
    pyscript = runtime.write_pyscript(site)
    config = Template((ROOT / "pyscript.toml").read_text(encoding="utf-8"))
    site.write("pyscript.toml", config.substitute(interpreter=interpreter, core=core).encode())
    modules = [built[_GLUE], *bundler.imported_by[built[_GLUE]], interpreter, *pyscript]
    write_copies(site, [interpreter, max(pyscript, key=site.size)])
    manifest = {
        "bundles": listed,
        "fivePieces": five_pieces,
        "glue": built[_GLUE],
        "interpreter": interpreter,
        "pyscript": pyscript[0],
        "worker": site.asset("worker.py", (ROOT / "static/worker.py").read_bytes()),
        "stdlibRest": site.asset("stdlib-rest.zip", bytecode.rest),
        "wheels": write_wheels(site, wheels, {name for b in bundles.values() for name in b.extras}),
        "firstModules": _first_download(site, modules),
        "firstFiles": _first_download(site, [*files, "pyscript.toml"]),
    }
    # An old browser must be able to read the script that tells it so.
    boot = bundler.inline("static/js/boot.js", format="iife", target="es2017")
    style = bundler.style(core_style)
    site.write("index.html", index_html(manifest, address, boot=boot, style=style))
    write_rules_pages(site, address, style + bundler.style("static/css/rules-page.css"))
    shutil.copytree(ROOT / "static/icons", site.folder / "icons")
    for source in (*(ROOT / "static").glob("*.json"), ROOT / "puzzles.json"):
        site.write(source.name, source.read_bytes())

    workbox = {"workbox-core", "workbox-precaching", "workbox-routing", "workbox-strategies"}
    site.write("licences.txt", notices(bundler.packages | workbox, wheels).encode())
    constants = {
        "OPTIONAL": list(optional_files(site)),
        "PRECACHE": precache_list(site),
        "process.env.NODE_ENV": "production",
    }
    bundler.classic("static/js/service-worker.js", "sw", constants)


def main() -> None:
    # Built aside and then moved, so that a failed build leaves the last good site in place.
    fresh, dist = CACHE / "site", ROOT / "dist"
    shutil.rmtree(fresh, ignore_errors=True)
    build(Site(fresh.resolve()), site_address())
    shutil.rmtree(dist, ignore_errors=True)
    shutil.move(fresh, dist)
    print(f"Built the site in {dist}")


if __name__ == "__main__":
    main()
