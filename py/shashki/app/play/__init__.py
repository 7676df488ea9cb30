"""Playing on one device and against the computer."""
