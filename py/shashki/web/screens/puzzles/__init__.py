"""Puzzles and My mistakes."""
