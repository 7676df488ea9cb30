"""Private rooms: the controller, its choice of paths, and what it stores."""
