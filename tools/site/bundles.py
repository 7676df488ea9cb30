"""Which files travel together, as bundles.toml says, and which bundles each needs."""

from __future__ import annotations

import ast
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from tools.site import PACKAGE

_TABLE = Path(__file__).with_suffix(".toml")


class BundleError(Exception):
    """The bundles do not fit the imports. The message says where."""


@dataclass(frozen=True)
class Bundle:
    name: str
    files: tuple[Path, ...]
    needs: tuple[str, ...]
    script: str | None
    style: str | None
    shipped: bool
    optional: bool = False
    late_stdlib: bool = False
    extras: tuple[str, ...] = ()

    @property
    def sources(self) -> list[Path]:
        return [path for path in self.files if path.suffix == ".py"]


def source_of(module: str, package: Path = PACKAGE) -> Path | None:
    path = package.parent.joinpath(*module.split("."))
    return next((p for p in (path / "__init__.py", path.with_suffix(".py")) if p.exists()), None)


def _imported(source: Path, package: Path) -> Iterator[Path]:
    """The files that importing this one runs: its own packages, and its top-level imports."""
    modules = [".".join(source.parent.relative_to(package.parent).parts)]
    for node in ast.parse(source.read_bytes()).body:
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules += [f"{node.module}.{alias.name}" for alias in node.names]
    for parts in (module.split(".") for module in modules):
        if parts[0] == package.name:
            names = (".".join(parts[:length]) for length in range(1, len(parts) + 1))
            yield from filter(None, (source_of(name, package) for name in names))


@cache
def read_bundles(table: Path = _TABLE, package: Path = PACKAGE) -> dict[str, Bundle]:
    entries = tomllib.loads(table.read_text(encoding="utf-8"))
    owners: dict[Path, str] = {}
    for name, entry in entries.items():
        for pattern in entry["files"]:
            if not (found := list(package.glob(pattern))):
                raise BundleError(f"{pattern} in the bundle {name} matches no file")
            owners = dict.fromkeys(found, name) | owners
    needs = {name: set(entry.get("also", ())) for name, entry in entries.items()}
    for source, name in owners.items():
        for target in _imported(source, package) if source.suffix == ".py" else ():
            importer, imported = (path.relative_to(package) for path in (source, target))
            if target not in owners:
                raise BundleError(f"{importer} imports {imported}, which is in no bundle")
            if name == "core" != owners[target]:
                raise BundleError(f"{importer} is in the first download, and {imported} is not")
            needs[name] |= {owners[target]} - {name}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        raise BundleError(f"bundles import each other: {' → '.join(error.args[1])}") from None
    return {
        name: Bundle(
            name,
            tuple(sorted(path for path, owner in owners.items() if owner == name)),
            tuple(sorted(needs[name])),
            entry.get("script"),
            entry.get("style"),
            entry.get("shipped", True),
            entry.get("optional", False),
            entry.get("late-stdlib", False),
            tuple(entry.get("extras", ())),
        )
        for name, entry in entries.items()
    }


def needed_by(name: str, bundles: dict[str, Bundle]) -> set[str]:
    """Every bundle that is loaded before this one."""
    return {n for need in bundles[name].needs for n in (need, *needed_by(need, bundles))}
