"""Driving the built site in a real browser, for the tests and the benchmarks."""
