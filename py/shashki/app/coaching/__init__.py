"""Playing with a coach."""
