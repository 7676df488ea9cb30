"""The steps that turn the sources into the static site in dist/."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "py/shashki"
NODE_MODULES = ROOT / "node_modules"
CACHE = ROOT / ".cache"
