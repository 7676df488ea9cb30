"""One player's devices: linking them, and keeping their records the same."""
