"""The kinds of record, each with its format and its merge."""
