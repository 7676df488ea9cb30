"""The playing rating and the ladder: on the first screen, on a result, and on their own page."""
