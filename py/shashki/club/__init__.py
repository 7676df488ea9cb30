"""Tournaments and classes: pairings, standings and tie-breaks. Nothing here does I/O."""
