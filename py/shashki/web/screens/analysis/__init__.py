"""The analysis board, with its review, its editor and the retrying of mistakes."""
