"""Migrations that move records between keys. A change within a record is in its `Format`."""
