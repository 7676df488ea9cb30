"""What is kept in the browser: one generic collection, and one file for each kind of record."""
