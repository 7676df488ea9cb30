"""The rules, with diagrams that play."""
