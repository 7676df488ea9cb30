"""Each feature's controllers, and the worker's jobs."""
