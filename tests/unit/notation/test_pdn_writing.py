import pytest
from hypothesis import given
from hypothesis import strategies as st

from shashki.notation import PdnGame, parse_fen, read_pdn, write_pdn
from shashki.notation.own_pdn import read_own_pdn
from shashki.rules import INTERNATIONAL, RUSSIAN, Draws, Game
from strategies import games, seeded


def nodes_of(root):
    """Everything in a tree, in an order that tells its shape."""
    found, pending = [], [root]
    while pending:
        node = pending.pop()
        found.append((node.position, node.move, node.comment, node.nags, len(node.children)))
        pending += node.children
    return found


def won_game(fen, variant):
    game = Game(parse_fen(fen, variant))
    game.push(game.position.legal_moves[0])
    return game


def test_export_is_plain_pdn_3():
    (game,) = read_pdn("[white “A”]\n1.CD4!?$14 {Good} (1.ab4 ba5 (1...fe5)) 1...bc5 2.d:b6 0-2")
    assert write_pdn(game) == (
        '[White "A"]\n[Result "0-1"]\n[GameType "25,W,8,8,A0,0"]\n\n'
        "1. c3-d4!? $14 {Good} (1. a3-b4 b6-a5 (1... f6-e5)) 1... b6-c5 2. d4:b6 *\n"
    )


def test_international_game_has_its_own_signs_and_score():
    text = write_pdn(PdnGame.from_game(won_game("B:W28,39:B22", INTERNATIONAL)))
    assert text == (
        '[Result "0-2"]\n[GameType "20,W,10,10,N2,0"]\n[FEN "B:W28,39:B22"]\n\n1... 22x33x44 *\n'
    )


@pytest.mark.parametrize(
    ("fen", "variant", "written", "route"),
    [
        ("W:WK46:B41,14", INTERNATIONAL, "46x19x5", "46x37x5"),
        ("W:WK46:B41,28,14", INTERNATIONAL, "46x32x19x5", "46x37x23x5"),
        ("W:WK46:B41,24", INTERNATIONAL, "46x30", "46x19x30"),
        ("B:Wg7,b2:BKh8", RUSSIAN, "h8:c3:a1", "h8:f6:a1"),
    ],
)
def test_king_that_goes_straight_on_lands_directly_behind_the_piece(fen, variant, written, route):
    (game,) = read_pdn(f'[FEN "{fen}"] {written}', variant)
    assert write_pdn(game).endswith(f" {route} *\n")
    assert next(read_pdn(write_pdn(game))).end.move == game.end.move


def test_result_tag_stands_for_a_resignation():
    assert PdnGame.from_game(Game()).result == "*"
    assert PdnGame.from_game(Game(), {"Result": "0-1"}).result == "0-1"


def test_fields_outrank_stale_tags():
    stale = {"Result": "1-0", "GameType": "20", "FEN": "W:W46:B5", "Draws": "casual"}
    game = PdnGame.from_game(Game(), stale)
    game.result = "1/2-1/2"
    (again,) = read_pdn(write_pdn(game))
    assert (again.result, again.draws) == ("1/2-1/2", Draws.OFFICIAL)
    assert again.root.position == game.root.position


def test_text_cannot_break_out_of_a_tag_or_a_comment():
    game = PdnGame.from_game(Game(), {"White": '"]\n[Black "<b>\\'})
    game.root.comment = 'a} 1. c3-d4 {\n[Event "x"]'
    (again,) = read_pdn(write_pdn(game))
    assert again.tags["White"] == '"] [Black "<b>\\'
    assert (again.root.comment, again.root.children) == ('a) 1. c3-d4 ( [Event "x"]', [])


def test_impossible_tag_name_is_refused():
    with pytest.raises(ValueError, match="name of a PDN tag"):
        write_pdn(PdnGame.from_game(Game(), {"Two words": "x"}))


words = st.text(st.characters(exclude_categories=["C", "Z"], exclude_characters="}"), max_size=12)


@given(games, seeded, words, st.sampled_from(Draws))
def test_any_annotated_game_reads_back(played, rng, text, draws):
    game = PdnGame.from_game(played, {"White": text})
    game.draws = draws
    nodes = [game.root, *game.root.main_line()]
    for _ in range(30):
        node = rng.choice(nodes)
        node.comment, node.nags = text, rng.sample(range(20), rng.randint(0, 2))
        if node.position.legal_moves:
            nodes.append(node.add(rng.choice(node.position.legal_moves)))
    (again,) = read_pdn(write_pdn(game).encode())
    assert (again.error, again.result, again.draws) == (None, game.result, draws)
    assert again.tags["White"] == text
    assert nodes_of(again.root) == nodes_of(game.root)
    assert nodes_of(read_own_pdn(write_pdn(PdnGame(game.root))).root) == nodes_of(game.root)


@pytest.mark.parametrize(
    ("name", "count", "variant"),
    [
        ("ussr-1950.utf8.pdn", 153, "russian"),
        ("ussr-1950.cp866.pdn", 54, "russian"),
        ("lidraughts-no-tags.pdn", 9, "russian"),
        ("10x10-delfts.pdn", 2, "international"),
        ("10x10-dutch96h.pdn", 13, "international"),
        ("10x10-kurnik.pdn", 4, "international"),
        ("10x10-windragon.pdn", 1, "international"),
    ],
)
def test_real_games_replay_and_survive_export(reference_data, name, count, variant):
    real = list(read_pdn((reference_data / "pdn" / name).read_bytes()))
    assert [(game.error, game.variant.name) for game in real] == [(None, variant)] * count
    exported = "\n".join(map(write_pdn, real))
    for game, again in zip(real, read_pdn(exported.encode()), strict=True):
        assert (nodes_of(again.root), again.result) == (nodes_of(game.root), game.result)
        assert all(again.tags[n] == game.tags[n] for n in game.tags.keys() - {"FEN", "GameType"})
    assert "\n".join(map(write_pdn, read_pdn(exported))) == exported


def test_real_dos_file_reads_as_its_utf8_copy(reference_data):
    dos, modern = (
        [write_pdn(game) for game in read_pdn((reference_data / "pdn" / name).read_bytes())]
        for name in ("ussr-1950.cp866.pdn", "ussr-1950.utf8.pdn")
    )
    assert dos == modern[:54]


def test_czech_games_mostly_fail_naming_the_move(reference_data):
    source = (reference_data / "pdn/czech-not-russian.pdn").read_bytes()
    errors = [game.error for game in read_pdn(source) if game.error]
    assert len(errors) == 34
    for error in errors:
        assert error.text in source.decode().splitlines()[error.line - 1]
        assert f"move {error.move_number}" in str(error)
