"""The engine: search, evaluation, endgame tables, opening book and levels.

>>> from shashki.notation import parse_fen
>>> from shashki.rules import Game
>>> game = Game(parse_fen("W:Wa1:Bc3"))
>>> finish(Engine().search(game, Limits(depth=4))).lines[0].plies_to_end
-2
"""

from shashki.engine.engine import Engine
from shashki.engine.levels import Level
from shashki.engine.report import BookMove, Limits, Line, Report, Verdict
from shashki.engine.slices import finish

__all__ = ["BookMove", "Engine", "Level", "Limits", "Line", "Report", "Verdict", "finish"]
