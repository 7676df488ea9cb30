"""What the board does with a touch and what it shows, apart from any canvas."""
