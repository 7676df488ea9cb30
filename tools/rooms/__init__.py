"""Test rigs and benchmarks for private rooms."""
