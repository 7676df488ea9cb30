"""The ten opponents, from the weakest up. The four levels stand among them under their names."""

from __future__ import annotations

#: Each one's strength, on the scale that `Engine.choose` takes.
LADDER = {
    "rung-1": -1.93,
    "rung-2": -1.38,
    "rung-3": -1.05,
    "novice": 0.0,
    "rung-5": 0.82,
    "amateur": 1.0,
    "rung-7": 1.5,
    "strong": 2.0,
    "rung-9": 2.4,
    "master": 3.0,
}
