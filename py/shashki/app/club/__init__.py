"""What keeps classes and online tournaments in step through the relays."""
