"""Times and ids."""

from __future__ import annotations

import os
import time
from typing import Annotated

from shashki.serialise import between

#: Milliseconds since 1970, up to the year 2500.
Time = Annotated[int, between(0, 2**44)]


def now() -> int:
    return time.time_ns() // 1_000_000


def new_id() -> str:
    """A unique id; later ones sort higher."""
    return f"{now():012x}{os.urandom(4).hex()}"
