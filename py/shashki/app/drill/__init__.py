"""Tasks on the board, as lessons, puzzles and reviews set them."""
