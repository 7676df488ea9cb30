"""The watcher's page, and the making of watch links."""
