"""Where the search looks less far. The engine and the trainer's compiled copy both read this."""

from __future__ import annotations

from typing import NamedTuple

#: Depth is counted in this many parts of a ply.
PLY = 16
#: A step's history runs from minus this, if it is always best, to this. It adds to its doubt.
HISTORY_RANGE = 40


class Selectivity(NamedTuple):
    """Margins are in hundredths of a man, and each slope is what its margin grows by with a ply."""

    #: The depth that the policy's best step costs, without kings and with them.
    step_cost: int = 14
    king_step_cost: int = 17
    #: What another step costs more, for each 16 of doubt. If it surprises, it costs a ply at most.
    doubt_cost: int = 7
    king_doubt_cost: int = 7
    root_doubt_cost: int = 4
    #: A choice among captures. A forced move is free.
    capture_cost: int = 8
    #: A step that costs this much more than the depth left is not tried.
    overdraft: int = 32
    #: A position that has not been searched before loses this much depth, if it has two plies.
    unknown_cost: int = 7
    #: An earlier search that falls short by no more than this stands for a new one.
    tolerance: int = 8
    #: Reverse futility pruning: within this depth, an evaluation far above beta is returned.
    futility_depth: int = 64
    futility_margin: int = 12
    futility_slope: int = 16
    #: Razoring: one far below alpha loses a ply. On the last, only offers of a piece are tried.
    razor_margin: int = 25
    razor_slope: int = 17
    #: ProbCut: from this depth, a search of 2/5 of it that lands far above beta stands for it.
    probcut_depth: int = 55
    probcut_margin: int = 22
    probcut_slope: int = 5
    #: A root move is first searched within this of its last score.
    aspiration: int = 16


TUNED = Selectivity()
