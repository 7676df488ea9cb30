"""What lessons and puzzles share on screen."""
