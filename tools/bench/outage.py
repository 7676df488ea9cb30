"""How soon a room is playable again after every packet has been dropped for a while."""

from __future__ import annotations

import time

from tools.bench.rig import show
from tools.bench.rooms import timed_rooms, when

#: Outages of different lengths end at different points of the cycle of retries.
_SECONDS = (45, 46, 47)


def run() -> None:
    for path, friends in timed_rooms():
        delays = []
        for seconds in _SECONDS:
            friends.expect_both(path)
            with friends.rig.outage():
                time.sleep(seconds)
            back = time.time()
            friends.expect_both("(direct|relayed)")
            delays.append(when("data-connected", friends.inviter, friends.guest) - back)
            friends.play(friends.game.position.legal_moves[0])
        show(f"{path}: network back to playing", ", ".join(f"{d:.1f} s" for d in delays))
