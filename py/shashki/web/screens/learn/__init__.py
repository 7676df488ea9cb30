"""The course and endgame practice."""
