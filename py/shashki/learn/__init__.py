"""The course, puzzles, the repetition schedule and the puzzle rating. No storage, no screens."""
