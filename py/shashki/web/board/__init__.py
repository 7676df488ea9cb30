"""The canvas board. It is given a position, and reports the move that the player makes."""
