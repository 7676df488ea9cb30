"""Choosing puzzles, and what solving one does to the player's record."""
