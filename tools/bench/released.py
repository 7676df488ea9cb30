"""The released version's site, for benchmarks that give a ratio to it."""

from __future__ import annotations

import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tools.site import CACHE, ROOT

RELEASE = "0babaec"


def released_site() -> Path:
    """The release's dist/, built under .cache by its own build.py on first use."""
    site = CACHE / f"site-{RELEASE}"
    if not site.exists():
        command = ["git", "archive", "--format=zip", RELEASE]
        export = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
        if export.returncode:
            sys.exit(f"This benchmark needs a clone whose history has the commit {RELEASE}.")
        sources = CACHE / f"sources-{RELEASE}"
        shutil.rmtree(sources, ignore_errors=True)
        with zipfile.ZipFile(io.BytesIO(export.stdout)) as archive:
            archive.extractall(sources)
        subprocess.run([sys.executable, sources / "build.py"], check=True)
        (sources / "dist").rename(site)
        shutil.rmtree(sources)
    return site
