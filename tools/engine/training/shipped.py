"""The compiled player with the engine's own data, for tools that need many deep searches."""

from __future__ import annotations

from pathlib import Path

from shashki.engine.datafile import unseal
from shashki.engine.engine import DATA
from shashki.engine.tables import Tables
from shashki.rules import Variant
from tools.engine.data_files import is_shipped, shipped
from tools.engine.training.board import Record, new_board
from tools.engine.training.network import Weights, new_network, unpack_weights
from tools.engine.training.player import new_player
from tools.engine.training.policy import unpack_policy


def shipped_tables(variant: Variant) -> Tables | None:
    name = f"{variant.name}.tables"
    return Tables(variant, shipped(name)) if is_shipped(name) else None


def read_weights(variant: Variant, folder: Path = DATA) -> Weights:
    names = (f"{variant.name}.{kind}" for kind in ("weights", "policy"))
    weights, policy = (unseal(name, (folder / name).read_bytes()) for name in names)
    return unpack_weights(variant, weights, unpack_policy(policy))


def shipped_player(variant: Variant, folder: Path = DATA) -> tuple[Record, Record, Record]:
    """The player, the board and the network: the first three arguments of `think`."""
    player = new_player(variant, shipped_tables(variant))
    return player, new_board(variant), new_network(variant, read_weights(variant, folder))
