"""Learning: stored progress, and the controllers of lessons and puzzles."""
