"""What to read aloud as the message beside a board changes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class NarrationStep(NamedTuple):
    #: Whether what is being said has stopped being true.
    interrupts: bool
    added: list[str]


class Narration:
    """A line is read once, however often it is drawn or other lines come and go beside it.

    >>> narration = Narration()
    >>> narration.follow(["Good move", "The computer is thinking…"])
    NarrationStep(interrupts=False, added=['Good move'])
    >>> narration.follow(["Good move", "Your move."])
    NarrationStep(interrupts=False, added=['Your move.'])
    >>> narration.follow(["The coach is looking at your move…"])
    NarrationStep(interrupts=True, added=[])
    >>> narration.follow(["White to move"], subject=1).added
    ['White to move']
    >>> narration.follow(["White to move"], subject=2)
    NarrationStep(interrupts=True, added=['White to move'])
    """

    def __init__(self) -> None:
        #: All that there is to read now. A line that only asks the player to wait is left out.
        self.lines: list[str] = []
        self._subject: object = None

    def follow(self, shown: Sequence[str], subject: object = None) -> NarrationStep:
        """The same words are read again for another `subject`, such as the next task."""
        before, self.lines = self.lines, [line for line in shown if not line.endswith("…")]
        kept = [line for line in before if line in self.lines and subject == self._subject]
        self._subject = subject
        return NarrationStep(kept != before, [line for line in self.lines if line not in kept])
