"""The compiled player with the engine's own data, for tools that need many deep searches."""

from __future__ import annotations

from shashki.engine.tables import Tables
from shashki.rules import Variant
from tools.engine.data_files import is_shipped, shipped
from tools.engine.training.board import Record, new_board
from tools.engine.training.network import new_network, unpack_weights
from tools.engine.training.player import new_player


def shipped_tables(variant: Variant) -> Tables | None:
    name = f"{variant.name}.tables"
    return Tables(variant, shipped(name)) if is_shipped(name) else None


def shipped_player(variant: Variant) -> tuple[Record, Record, Record]:
    """The player, the board and the network: the first three arguments of `think`."""
    weights = unpack_weights(variant, shipped(f"{variant.name}.weights"))
    player = new_player(variant, shipped_tables(variant))
    return player, new_board(variant), new_network(variant, weights)
