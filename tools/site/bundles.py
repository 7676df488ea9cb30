"""Which files travel together, as bundles.toml says."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from pathlib import Path

from tools.site import PACKAGE


@dataclass(frozen=True)
class Bundle:
    name: str
    files: tuple[Path, ...]
    needs: tuple[str, ...]
    script: str | None
    style: str | None

    @property
    def sources(self) -> list[Path]:
        return [path for path in self.files if path.suffix == ".py"]


def read_bundles() -> dict[str, Bundle]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    bundles = {}
    claimed: set[Path] = set()
    for name, entry in table.items():
        files = {path for pattern in entry["files"] for path in PACKAGE.glob(pattern)} - claimed
        claimed |= files
        needs = tuple(entry.get("needs", ()))
        bundles[name] = Bundle(
            name, tuple(sorted(files)), needs, entry.get("script"), entry.get("style")
        )
    return bundles


def needed_by(name: str, bundles: dict[str, Bundle]) -> set[str]:
    """Every bundle that is loaded before this one."""
    return {n for need in bundles[name].needs for n in (need, *needed_by(need, bundles))}
