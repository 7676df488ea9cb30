"""The library: games played, imported and analysed; finding them, and backing them up."""
