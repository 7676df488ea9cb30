"""Games: played here, imported, or made on the analysis board."""
