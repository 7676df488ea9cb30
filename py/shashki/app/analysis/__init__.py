"""Analysis: a tree of variations, the live evaluation, the review, and the position editor."""
