import pytest
from hypothesis import given, settings

from shashki.coach import Motif, Pieces, explain, themes
from shashki.coach.motifs import is_wrong_capture, missed, motifs_of, thrown_ending
from shashki.coach.played_line import PlayedLine
from shashki.notation import parse_fen, read_pdn
from strategies import games

TWO_FOR_ONE = "W:Wa1,a3,b2,c3:Ba5,c5,h8"
SHOT = (TWO_FOR_ONE, "c3-b4 a5:c3 b2:b6")
TURKISH = ("W:Wb2,d4,f2,f4:BKa5,d6", "b2-c3 a5:e1:g3:e5 d4:f6")


def line(fen, moves):
    (record,) = read_pdn(f'[FEN "{fen}"] {moves}')
    assert record.error is None
    return record.root.position, record.game().moves


def play(fen, moves):
    return PlayedLine.of(*line(fen, moves))


HOLDS = {
    "two for one": (Motif.SHOT, *SHOT),
    "three for two": (
        Motif.SHOT,
        "B:Wa1,e1,f2,h2,h4:Bg3,e7,g7,h6,d8",
        "g7-f6 h2:f4 f6-g5 h4:f6 e7:g5:e3:g1",
    ),
    "shot on 10x10": (Motif.SHOT, "W:W32,37,41,46:B16,21,23", "32-27 21x32 37x28x19"),
    "man left to be taken": (Motif.HANGING_PIECE, "W:Wc3:Bd4,h8", "c3:e5"),
    "two taken, one retaken": (Motif.HANGING_PIECE, "W:Wa1,h2:Bb2,d4,f6,g7", "a1:e5 f6:d4"),
    "king left for a man": (Motif.HANGING_PIECE, "W:Wc3,h2:BKd4,f6,g7", "c3:e5 f6:d4"),
    "attack that cannot be met": (Motif.WIN_PIECE, "W:WKh2:Bd4,f6,h6", "h2-e5 h6-g5 e5:c3"),
    "sacrifice to crown": (
        Motif.BREAKTHROUGH,
        "W:Wa5,c5,d6:Ba7,h6",
        "c5-b6 a7:c5:e7 a5-b6 h6-g5 b6-a7 g5-h4 a7-b8",
    ),
    "run to the far row": (Motif.BREAKTHROUGH, "W:Wb6:Bh6", "b6-a7 h6-g5 a7-b8"),
    "capture onto the far row": (Motif.BREAKTHROUGH, "W:Wb6:Bc7,h6", "b6:d8"),
    "blocked by a taken man": (Motif.TURKISH_STRIKE, *TURKISH),
    "king lured and taken": (Motif.KING_TRAP, "W:Wa1,e1,f2:Bb6,Kh4", "f2-g3 h4:f2 e1:g3"),
    "last king, for a king": (Motif.KING_TRAP, "W:WKe1,Kf2:BKh4", "f2-g3 h4:f2 e1:g3"),
    "no move left": (Motif.SHUT_IN, "W:We1,g3:Bh4", "e1-f2"),
    "no move left on 10x10": (Motif.SHUT_IN, "W:W31,42:B26", "42-37"),
}
NEAR_MISSES = {
    "even exchange": (Motif.SHOT, "W:Wa1,a3,b2,c3:Ba5,h8", "c3-b4 a5:c3 b2:d4"),
    "second man is retaken": (Motif.SHOT, "W:Wa1,a3,b2,c3:Ba5,c5,a7", "c3-b4 a5:c3 b2:b6"),
    "nothing is given": (Motif.SHOT, "W:Wa1:Bb2,d4,h8", "a1:e5"),
    "defender had a free move": (
        Motif.SHOT,
        "W:Wa1,a3,b2,c3,h2:Ba5,c5,h8",
        "h2-g3 h8-g7 c3-b4 a5:c3 b2:b6",
    ),
    "man was guarded": (Motif.HANGING_PIECE, "W:Wc3,h2:Bd4,f6,g7", "c3:e5"),
    "something is given first": (Motif.HANGING_PIECE, *SHOT),
    "attacked man steps away": (Motif.WIN_PIECE, "W:WKh2:Bd4", "h2-g1 d4-c3"),
    "won by a shot": (Motif.WIN_PIECE, *SHOT),
    "already through": (Motif.BREAKTHROUGH, "W:Wa7:Bh6", "a7-b8"),
    "both crown": (Motif.BREAKTHROUGH, "W:Wb6:Bg3", "b6-a7 g3-h2 a7-b8 h2-g1"),
    "new king is taken": (
        Motif.BREAKTHROUGH,
        "W:Wb6,a1:Bh6,f8,e7,d8,e5,f4",
        "b6-a7 h6-g5 a7-b8 d8-c7 b8:d6 e7:c5",
    ),
    "not there yet": (Motif.BREAKTHROUGH, "W:Wb6:Bh6", "b6-a7"),
    "king stops with nothing left to take": (
        Motif.TURKISH_STRIKE,
        "W:Wb2,f2,f4,f6,g7:BKa5,d6",
        "b2-c3 a5:e1:g3:e5 f6:d4",
    ),
    "only turning back would go on": (
        Motif.TURKISH_STRIKE,
        "W:W10,18,23,37,46,48:BK2,16",
        "18-13 2x19x28x41 46x37",
    ),
    "man steps into a capture": (
        Motif.TURKISH_STRIKE,
        "W:Wc5,d4,f4:Ba5,e7,h4",
        "d4-e5 a5-b4 c5:a3",
    ),
    "blocked king is not taken": (
        Motif.TURKISH_STRIKE,
        "W:Wb2,d4,f2,f4:BKa5,h8",
        "b2-c3 a5:e1:g3:b8",
    ),
    "king could be taken at once": (Motif.KING_TRAP, "W:Wc3:BKd4,h8", "c3:e5"),
    "kings are exchanged": (Motif.KING_TRAP, "W:We1,Kf2:Bh6,Kh4", "f2-g3 h4:f2 e1:g3"),
    "a man is caught": (Motif.KING_TRAP, "W:We1,f2:Bb6,h4", "f2-g3 h4:f2 e1:g3"),
    "one move is left": (Motif.SHUT_IN, "W:We1,g3:Bh4,a7", "e1-f2"),
    "no piece is left": (Motif.SHUT_IN, "W:Wc3:Bd4", "c3:e5"),
}


@pytest.mark.parametrize(("motif", "fen", "moves"), HOLDS.values(), ids=HOLDS)
def test_motif_holds(motif, fen, moves):
    assert motif in motifs_of(play(fen, moves))


@pytest.mark.parametrize(("motif", "fen", "moves"), NEAR_MISSES.values(), ids=NEAR_MISSES)
def test_near_miss_is_not_the_motif(motif, fen, moves):
    assert motif not in motifs_of(play(fen, moves))


def test_wrong_capture_needs_a_capture_that_is_not_the_best():
    small, large = parse_fen("W:Wc3:Bb4,d4,f6").legal_moves
    step, other_step = parse_fen("W:Wc3:Bh8").legal_moves
    assert is_wrong_capture(small, large)
    assert not is_wrong_capture(large, large)
    assert not is_wrong_capture(step, other_step)


def test_shot_is_missed_only_by_a_line_that_gains_less():
    quiet = play(TWO_FOR_ONE, "c3-d4")
    assert missed(play(*SHOT), quiet) is Motif.MISSED_SHOT
    assert missed(play(*SHOT), play(*SHOT)) is None
    assert missed(play(TWO_FOR_ONE, "c3-d4 c5:e3"), quiet) is None


def test_other_gain_that_is_missed_is_no_missed_shot():
    fen = "W:Wb6,h2:Bh6"
    assert missed(play(fen, "b6-a7 h6-g5 a7-b8"), play(fen, "h2-g3")) is Motif.MISSED_GAIN


@pytest.mark.parametrize(
    ("fen", "before", "after", "motif"),
    [
        ("W:WKa5,a7:BKg1", 1, 0, Motif.THROWN_WIN),
        ("W:WKa5,a7:BKg1", 1, -1, Motif.THROWN_WIN),
        ("W:WKa5,a7:BKg1", 0, -1, Motif.THROWN_DRAW),
        ("W:WKa5,a7:BKg1", 1, 1, None),
        ("W:WKa5,a7:BKg1", 1, None, None),
        ("W:WKa5,a7:BKg1", None, -1, None),
        (TWO_FOR_ONE, 1, 0, None),
    ],
)
def test_ending_is_thrown_away_only_between_proven_results(fen, before, after, motif):
    assert thrown_ending(parse_fen(fen), before, after) is motif


def test_themes_are_those_of_the_puzzles():
    assert themes(*line(*SHOT)) == ("shot",)
    assert themes(*line(*TURKISH)) == ("turkish-strike", "king-trap", "endgame")
    assert themes(*line("W:Wc3:Bd4,h8", "c3:e5")) == ("win-piece", "endgame")


def test_line_is_cut_where_the_gain_is_plain():
    shot = explain(*line(TWO_FOR_ONE, f"{SHOT[1]} h8-g7 b6-a7 g7-f6 a7-b8"))
    assert shot.moves == ("c3-b4", "a5:c3", "b2:d4:b6")
    assert (shot.given, shot.taken, shot.taken_squares) == (Pieces(1), Pieces(2), ("c3", "c5"))
    assert (shot.motifs, shot.crowns, shot.wins) == ((Motif.SHOT,), False, False)


def test_gain_that_is_given_straight_back_is_not_named():
    said = explain(*line("W:Wc3,h2:Bd4,g7,h8,e7", "c3:e5 e7-f6 h2-g3 f6:d4"))
    assert (said.moves, said.motifs) == (("c3:e5",), ())


def test_piece_given_freely_counts_as_won_only_if_the_search_agrees():
    gambit = line("W:Wa3,h2:Ba5,h8", "h2-g3 a5-b4 a3:c5")
    assert explain(*gambit, score=100).motifs == (Motif.WIN_PIECE,)
    assert explain(*gambit, score=0).motifs == ()


@settings(max_examples=300)
@given(games.filter(lambda game: game.ply))
def test_every_count_is_what_the_line_really_captures(game):
    said = explain(game.start, game.moves[:20])
    position, moves = parse_fen(said.fen, game.variant), said.moves
    lost = {side: [] for side in (said.side, said.side.other)}
    for text in moves:
        (move,) = [move for move in position.legal_moves if str(move) == text]
        after = position.play(move)
        gone = position.pieces().keys() - after.pieces().keys() - {move.start}
        lost[after.turn] += [position.piece_at(square).is_king for square in gone]
        position = after
    given, taken = (Pieces(kings.count(False), kings.count(True)) for kings in lost.values())
    assert (said.given, said.taken) == (given, taken)
    due = [move for move in position.legal_moves if move.captured]
    # In giveaway a line stops where there is a choice of captures.
    assert not due or (game.variant.no_move_wins and len(due) > 1)
