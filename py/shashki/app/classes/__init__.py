"""A class through a term, for its trainer and its pupils."""
