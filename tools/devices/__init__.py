"""Linked devices without a browser: a simulation, and its checks."""
