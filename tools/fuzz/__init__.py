"""A seeded fuzzer for everything that reads outside text. Run `python -m tools.fuzz --help`."""
