"""What lets one player's records meet in any order, by sync or by backup, and end up the same."""
