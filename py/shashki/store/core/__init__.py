"""Collections, commits, the journal and indexes. Nothing here knows a kind of record."""
