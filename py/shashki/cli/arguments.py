"""Arguments that several commands share."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from shashki.rules import RUSSIAN, VARIANTS, Variant


def add_variant(parser: ArgumentParser) -> None:
    """`--variant`, which arrives as a `Variant`."""
    parser.add_argument(
        "--variant",
        type=_variant,
        default=RUSSIAN,
        metavar="|".join(VARIANTS),
        help="the rules to play by (default: russian)",
    )


def add_pdn_file(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a PDN file, or - for standard input")


def open_file(name: str) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argument type for a number within bounds."""

    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}, not '{text}'")
        return int(text)

    return read


def _variant(name: str) -> Variant:
    if name.lower() not in VARIANTS:
        raise ArgumentTypeError(f"unknown variant '{name}': choose from {', '.join(VARIANTS)}")
    return VARIANTS[name.lower()]
