"""The benchmark of the coach's ratings."""
