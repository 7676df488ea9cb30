"""Work done in the worker. A job is a generator that yields between slices of thought."""
