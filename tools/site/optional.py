"""The files that a device fetches only when it needs them, or is told to."""

from __future__ import annotations

from collections.abc import Container, Mapping

from shashki.engine.engine import DATA
from shashki.engine.materials import MATERIALS
from shashki.rules import RUSSIAN
from tools.site import PACKAGE
from tools.site.output import Site, archive

#: Their folder in assets/.
OPTIONAL = "optional"


def write_five_piece_tables(site: Site) -> str:
    """Each has an archive to itself, so that the page needs to know only their folder."""
    archives = {}
    for name in (material.file_name(RUSSIAN) for material in MATERIALS):
        inside = (DATA / name).relative_to(PACKAGE.parent).as_posix()
        archives[f"{name}.zip"] = archive({inside: (DATA / name).read_bytes()}, deflated=False)
    return site.asset_folder(f"{OPTIONAL}/five", archives)


def write_wheels(
    site: Site, wheels: Mapping[str, bytes], optional: Container[str]
) -> dict[str, str]:
    """Each package's address."""
    addresses = {}
    for file, content in wheels.items():
        folder = f"assets/{OPTIONAL}" if (name := file.split("-")[0]) in optional else "assets"
        addresses[name] = site.write(f"{folder}/{file}", content)
    return addresses


def optional_files(site: Site) -> dict[str, int]:
    """The size of each that has been written, by its address."""
    return {n: site.size(n) for n in site.names() if n.startswith(f"assets/{OPTIONAL}/")}
