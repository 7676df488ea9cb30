"""Simulated tournaments and classes."""
