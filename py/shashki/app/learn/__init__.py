"""Going through the course."""
