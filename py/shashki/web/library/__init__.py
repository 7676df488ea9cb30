"""The Games screen."""
