"""The club's place, and what its classes and tournaments have in common."""
