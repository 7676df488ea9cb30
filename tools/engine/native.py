"""Numba's compiler, as a decorator that keeps a function's type."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import intrinsic
from numpy.typing import NDArray

Array = NDArray[Any]

_F = TypeVar("_F", bound=Callable[..., object])


def compiled(function: _F) -> _F:
    """Compile a function that allocates nothing, and so needs no reference counts.

    Numba's cache is not used: a caller compiled against a cached copy of the search crashes.
    """
    return cast(_F, njit(fastmath=True, error_model="numpy", nogil=True, _nrt=False)(function))


def _count_bits(_context: object, mask: Any) -> tuple[object, object]:
    return mask(mask), lambda _context, builder, _signature, values: builder.ctpop(values[0])


#: The processor's own count of set bits, for compiled code only.
count_bits = cast(Callable[[int], int], intrinsic(_count_bits))
