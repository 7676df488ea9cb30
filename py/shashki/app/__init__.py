"""Each mode's controller, and the stored formats."""
