"""The app's few quiet sounds."""

from __future__ import annotations

from typing import Literal

from js import shashki

Sound = Literal["move", "capture", "crown", "attention", "end"]

#: Each tone: hertz at its start and its end, delay and length in seconds, volume.
_TONES: dict[Sound, tuple[tuple[float, ...], ...]] = {
    "move": ((420, 160, 0, 0.07, 0.25),),
    "capture": ((640, 200, 0, 0.05, 0.25), (360, 140, 0.045, 0.08, 0.25)),
    "crown": ((660, 660, 0.08, 0.16, 0.08), (990, 990, 0.18, 0.25, 0.08)),
    "attention": ((780, 780, 0, 0.14, 0.1), (1040, 1040, 0.14, 0.22, 0.1)),
    "end": ((523, 523, 0.3, 0.3, 0.08), (659, 659, 0.45, 0.3, 0.08), (784, 784, 0.6, 0.5, 0.08)),
}


def play(sound: Sound) -> None:
    for tone in _TONES[sound]:
        shashki.tone(*tone)
