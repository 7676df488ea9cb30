#!/usr/bin/env python3
"""Build, serve and test Shashki. Needs only Python 3.11+ and Node 20+.

python3 build.py           write the site to dist/
python3 build.py serve     build it and serve it (--port N)
python3 build.py test      run every check; further arguments go to pytest alone
python3 build.py bench     measure size and speed against their peers
python3 build.py words     bring the translation catalogues in line with the source

Set SHASHKI_SITE_URL to the address at which the site will be published, for link previews and
search engines.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENTS = {"build": ROOT / ".cache/build-env", "test": ROOT / ".venv"}


def run(*command: str | Path, failure: str = "") -> None:
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "py")}
    if status := subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode:
        sys.exit(failure or status)


def install_once(folder: Path, lock: Path, *command: str | Path) -> None:
    """Run an install command unless `folder` already holds what `lock` pins."""
    stamp, digest = folder / ".installed", hashlib.sha256(lock.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"Installing what {lock.relative_to(ROOT)} pins...", flush=True)
        run(*command, failure=f"Could not install what {lock.name} pins; see the lines above.")
        stamp.write_text(digest)


def prepare_node() -> None:
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        sys.exit("Shashki needs Node 20 or newer, with npm, to build: get it from nodejs.org.")
    version = subprocess.run([node, "--version"], capture_output=True, text=True, check=True).stdout
    if int(version.lstrip("v").split(".")[0]) < 20:
        sys.exit(f"Shashki needs Node 20 or newer to build, and this is {version.strip()}.")
    lock = ROOT / "package-lock.json"
    install_once(ROOT / "node_modules", lock, npm, "ci", "--no-audit", "--no-fund", "--silent")


def prepare(name: str) -> Path:
    """Install the pinned dependencies of one job, and return its Python."""
    prepare_node()
    folder, lock = ENVIRONMENTS[name], ROOT / f"requirements/{name}.txt"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists() or not (folder / ".installed").exists():
        failure = "Shashki needs Python's venv module: on Debian or Ubuntu, install python3-venv."
        run(sys.executable, "-m", "venv", folder, failure=failure)
    install_once(folder, lock, python, "-m", "pip", "install", "--quiet", "-r", lock)
    return python


def check_source(python: Path) -> None:
    run(python, "-m", "ruff", "check")
    run(python, "-m", "ruff", "format", "--check")
    run(python, "-m", "mypy")
    run(python.with_name("lint-imports"))


def test(python: Path, arguments: list[str]) -> None:
    with ThreadPoolExecutor() as beside:
        checks = None if arguments else beside.submit(check_source, python)
        run(python, "-m", "tools.site")
        run(python, "-m", "tools.browser.chromium")
        if checks:
            checks.result()
    run(python, "-m", "pytest", *(arguments or ["--numprocesses=2", "--dist=worksteal"]))


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Shashki needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    command, *arguments = sys.argv[1:] or ["build"]
    if command in ("build", "serve"):
        python = prepare("build")
        run(python, "-m", "tools.site")
        if command == "serve":
            run(python, "-m", "shashki", "serve", *arguments)
    elif command == "test":
        test(prepare("test"), arguments)
    elif command == "bench":
        python = prepare("test")
        run(python, "-m", "tools.site")
        run(python, "-m", "tools.browser.chromium")
        run(python, "-m", "tools.bench", *arguments)
    elif command == "words":
        run(prepare("build"), "-m", "tools.site.catalogues")
    elif command in ("-h", "--help"):
        print(__doc__)
    else:
        sys.exit(f"Unknown command {command!r}: choose build, serve, test, bench or words.")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
