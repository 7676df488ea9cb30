"""Hypothesis strategies for positions and games."""

from hypothesis import strategies as st

from shashki.rules import VARIANTS, Color, Game, Piece, Position

variants = st.sampled_from(list(VARIANTS.values()))


def random_position(rng, variant):
    """Any position that may be set up. Small random sides with kings give long captures."""
    board = variant.board
    squares = rng.sample(board.numbered, len(board.numbered))
    pieces = {}
    for color, far_rank in ((Color.WHITE, board.size - 1), (Color.BLACK, 0)):
        for _ in range(rng.randint(1, variant.men)):
            square = squares.pop()
            king = rng.random() < 0.2 or board.coordinates[square][1] == far_rank
            pieces[square] = Piece.of(color, king=king)
    return Position.of(pieces, rng.choice(list(Color)), variant)


def random_game(rng, start, plies):
    game = Game(start)
    while game.ply < plies and not game.outcome:
        game.push(rng.choice(game.position.legal_moves))
    return game


seeded = st.randoms(use_true_random=True)
positions = st.builds(random_position, seeded, variants)
starts = st.one_of(variants.map(Position.start), positions)
games = st.builds(random_game, seeded, starts, st.integers(0, 80))
