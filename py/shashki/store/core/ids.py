"""Times and ids."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable
from typing import Annotated

from shashki.serialise import between

_LAST_TIME, _USUAL_SKEW = 2**44, 60_000
#: Milliseconds since 1970, up to the year 2500.
Time = Annotated[int, between(0, _LAST_TIME)]


def now() -> int:
    return time.time_ns() // 1_000_000


def later_than(times: Iterable[int]) -> int:
    """Now, or just after the latest of `times` if the clock has been set back since."""
    return max(now(), min(max(times, default=0) + 1, _LAST_TIME))


def is_ahead(moment: int) -> bool:
    """Whether the clock has been set back since then, by more than clocks usually differ."""
    return moment > now() + _USUAL_SKEW


def new_id() -> str:
    """A unique id; later ones sort higher."""
    return f"{now():012x}{os.urandom(4).hex()}"
