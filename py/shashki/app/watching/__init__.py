"""Watching: games shown through a channel, by a link that gives no seat."""
