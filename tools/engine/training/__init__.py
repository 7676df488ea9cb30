"""Learns an evaluation from self-play, with a compiled player that never ships."""
