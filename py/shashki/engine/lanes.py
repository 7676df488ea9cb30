"""Many small sums side by side in one Python integer, so that one operation works them all.

A signed sum counts from the middle of its lane, so the lane's top bit says that it is not negative.
"""

from __future__ import annotations

LANE = 16
MIDDLE = 1 << LANE - 1
#: 2 ** 16 is -1 by this modulus, so a remainder is the even lanes' sum less the odd lanes'.
_MODULUS = (1 << LANE) + 1


def in_each(value: int, lanes: int) -> int:
    """
    >>> hex(in_each(7, 3))
    '0x700070007'
    """
    return int.from_bytes(value.to_bytes(2, "little") * lanes, "little")


def output(sums: int, middles: int) -> int:
    """Of the sums above zero, the even lanes' less the odd lanes'. `middles` picks the lanes.

    >>> middles = in_each(MIDDLE, 3)
    >>> output(middles + 5 + (9 << LANE) - (70 << 2 * LANE), middles)
    -4
    """
    above = sums & middles
    total = (sums & above - (above >> 15)) % _MODULUS
    return total - _MODULUS if total > MIDDLE else total
