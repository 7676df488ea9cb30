"""When the computer gives a game up: it is plainly behind, and a search finds no hope."""

from __future__ import annotations

from collections.abc import Generator

from shashki.engine.cache import SearchCache
from shashki.engine.evaluation import Evaluate
from shashki.engine.inputs import MAN, piece_values
from shashki.engine.levels import Level
from shashki.engine.policy import Policy
from shashki.engine.report import Limits
from shashki.engine.root import Root
from shashki.engine.search import build_searcher
from shashki.rules import Color, Game, Position

#: The material that it must lack, so that the player can see why it resigns.
_BEHIND = 2 * MAN
#: A king holds many endings, and few players can catch one. So it must lack this many pieces.
_BEHIND_WITH_A_KING = 3
_HOPELESS = -300
_LIMITS = Limits(nodes=5_000)


def is_hopeless(
    game: Game, evaluate: Evaluate, policy: Policy, strength: float
) -> Generator[None, None, bool]:
    """Whether the side to move resigns. No tables are used, so every device decides alike."""
    if strength < Level.NOVICE.strength or not _is_plainly_behind(game):
        return False
    cache = SearchCache()
    root = Root(
        build_searcher(game, evaluate, policy, cache, None), cache, game.position.legal_moves
    )
    yield from root.run(_LIMITS)
    return root.best[0].score <= _HOPELESS


def _is_plainly_behind(game: Game) -> bool:
    """Never in the middle of a shot, and never by odds or a given start alone."""
    position, side = game.position, game.position.turn
    own, opp, kings, _white = position.raw
    if not position.legal_moves or position.legal_moves[0].captured:
        return False
    if own & kings and opp.bit_count() - own.bit_count() < _BEHIND_WITH_A_KING:
        return False
    return _lead(position, side) <= min(_lead(game.start, side), 0) - _BEHIND


def _lead(position: Position, side: Color) -> int:
    """Always 0 in giveaway, which is therefore played to its end."""
    man, king = piece_values(position.variant)
    white, black = (
        man * pieces.bit_count() + (king - man) * (pieces & position.kings).bit_count()
        for pieces in (position.white, position.black)
    )
    return white - black if side is Color.WHITE else black - white
