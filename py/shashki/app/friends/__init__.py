"""Friends: keeping one, playing again with no new link, and the channel between the two."""
