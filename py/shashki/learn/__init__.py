"""The course, puzzles, the repetition schedule and the ratings. No storage, no screens."""
