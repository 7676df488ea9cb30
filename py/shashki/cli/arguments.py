"""Arguments that several commands share."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from shashki.notation.decoding import CODE_PAGES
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


def add_encoding(parser: ArgumentParser) -> None:
    names = ", ".join(("utf-8", *CODE_PAGES))
    parser.add_argument(
        "--encoding", type=_encoding, metavar="NAME", help=f"such as {names} (default: detected)"
    )


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argument type for a number within bounds."""

    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}, not '{text}'")
        return int(text)

    return read


def _encoding(name: str) -> str:
    try:
        " ".encode(name)
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"unknown encoding '{name}'") from None
    return name


def _variant(name: str) -> Variant:
    if name.lower() not in VARIANTS:
        raise ArgumentTypeError(f"unknown variant '{name}': choose from {', '.join(VARIANTS)}")
    return VARIANTS[name.lower()]
