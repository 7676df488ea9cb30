"""Makes the engine's data files, and measures the engine."""
