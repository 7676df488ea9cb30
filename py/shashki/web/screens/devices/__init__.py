"""My devices, and the sync that runs behind every screen."""
