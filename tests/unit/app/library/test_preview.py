from random import Random

import pytest

from shashki.app.library.importing import Import
from shashki.app.library.input_file import InputFile
from shashki.app.library.preview import Preview
from shashki.notation import LeftOut, NotPdnError, write_fen
from shashki.notation.moves import short_text
from shashki.rules import BRAZILIAN, GIVEAWAY, INTERNATIONAL, RUSSIAN, Color, Game
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.row import row_of

LISTS = "Белые: a3, c3; чёрные: b6, d6"
SHEET = "1. cd4 ba5 2. bc3 fg5 3. gh4 gf6 4. ab2 gf4 5. e:g5 h:f4 6. dc5 d:b4 7. a:c5 cb6"


async def preview_of(content):
    return await Preview.of(InputFile.of(content), RUSSIAN)


async def imported(here, preview):
    work = await here.run(Import(here.store, [preview.file]))
    await here.store[GAMES].load()
    return work, sorted(here.store[GAMES].values.values(), key=lambda saved: saved.number)


def offers(entry):
    return [(each.number, each.turn.value, each.written, each.move) for each in entry.corrections]


@pytest.mark.parametrize(
    ("content", "clean"),
    [
        ("B:Wa1:Bh8", True),
        (f'[White "Ким"] {SHEET} {{или cd6}} *\n1. 32-28', True),
        (f'[White "Ким"] {SHEET}'.encode("utf-16"), True),
        (f'[White "Иванов"] {SHEET}'.encode("cp1251"), False),
        (f"{LISTS}. Ход белых", False),
        ("?:Wa1:Bh8", False),
        (f"{SHEET} Теперь грозит cd6", False),
        ("1. cd4 *\n1. cd5", False),
    ],
)
async def test_only_plain_fen_or_pdn_is_taken_without_asking(content, clean):
    assert (await preview_of(content)).is_clean == clean


async def test_text_without_a_game_is_refused():
    with pytest.raises(NotPdnError):
        await preview_of("Dear reader")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("W:Wa2:Bh8", "no-such-square"), ("1. a1-h8", "no-such-move"), ("1. cd4 fe5 2. ab4", None)],
)
async def test_fault_that_leaves_nothing_to_show_is_a_plain_refusal(text, cause):
    fault = (await preview_of(text)).only_fault
    assert (fault and fault.cause) == cause


async def test_side_and_variant_that_the_player_chooses_are_imported(here):
    preview = await preview_of(f"{LISTS}\n{LISTS}, f6\n{LISTS} 1. cd4")
    assert [each.can_turn for each in preview.entries] == [True, True, False]
    assert preview.variants == [RUSSIAN, BRAZILIAN, GIVEAWAY]
    preview.set_turn(preview.entries[1], Color.BLACK)
    preview.set_variant(GIVEAWAY)
    work, games = await imported(here, preview)
    assert [(g.moves.fen[0], g.moves.variant) for g in games] == [(t, GIVEAWAY) for t in "WBW"]
    assert work.turns_assumed == 1


async def test_a_problem_is_listed_by_its_heading_and_a_game_by_its_moves(here):
    preview = await preview_of(f"{{Центр}} 1. cd4 *\n\nЗадание 1\n{LISTS}")
    _, games = await imported(here, preview)
    assert [row_of(each)[1].beginning for each in games] == ["c3-d4", "Задание 1"]


async def test_list_of_numbers_can_be_moved_to_the_small_board(here):
    preview = await preview_of("Белые: 29; чёрные: 9")
    assert preview.variant is INTERNATIONAL
    preview.set_variant(RUSSIAN)
    assert [write_fen(g.game.start) for g in (await imported(here, preview))[1]] == ["W:Wa1:Bb6"]


async def test_encoding_from_the_menu_is_the_one_imported(here):
    preview = await preview_of(f'[White "Әлиев"] {SHEET}'.encode("kz1048"))
    await preview.set_encoding("cp1251")
    assert (preview.has_menu, preview.sample) == (True, "Јлиев")
    await preview.set_encoding("kz1048")
    assert [game.tags for game in (await imported(here, preview))[1]] == [{"White": "Әлиев"}]


async def test_long_file_is_previewed_in_part_and_the_import_reports_the_rest(here, monkeypatch):
    monkeypatch.setattr("shashki.app.library.preview.MOST_ENTRIES", 2)
    preview = await preview_of("1. cd4 *\n1. ab4 *\n1. gh4 Грозит hg5")
    assert (len(preview.entries), preview.has_more, preview.is_clean) == (2, True, True)
    work, _ = await imported(here, preview)
    assert [each.left_out for each in work.omissions] == [LeftOut(3, "Грозит hg5")]


async def test_game_that_the_sample_cuts_is_not_called_faulty(monkeypatch):
    monkeypatch.setattr("shashki.app.library.preview.SAMPLE", 9003)
    preview = await preview_of(f"{SHEET} {{{'so ' * 100}}} *\n" * 30)
    assert (preview.has_more, preview.is_clean) == (True, True)


@pytest.mark.parametrize(
    ("right", "wrong", "offer"),
    [
        ("a:c5", "a:c6", (7, "white", "a:c6", "a3:c5")),
        ("bc3", "dc3", (2, "white", "dc3", "b2-c3")),
        ("h:f4 6.", "6.", (5, "black", "", "h6:f4")),
        ("e:g5", "-", (5, "white", "", "e3:g5")),
        ("gf6", "gf6 gf6", (4, "white", "gf6", "")),
    ],
)
async def test_correction_at_the_fault_or_earlier_makes_the_sheet_legal(here, right, wrong, offer):
    preview = await preview_of(SHEET.replace(right, wrong).replace("ba5", "ba5 {Кол}"))
    (entry,) = preview.entries
    assert offers(entry)[0] == offer
    preview.correct(entry, entry.corrections[0])
    (saved,) = (await imported(here, preview))[1]
    whole = (await preview_of(SHEET)).entries[0].game.game()
    assert (saved.game.moves, "Кол" in saved.notes) == (whole.moves, True)


async def test_two_slips_are_corrected_one_after_the_other():
    preview = await preview_of(SHEET.replace("ba5", "ba6").replace("a:c5", "a:c6"))
    (entry,) = preview.entries
    for wanted in ("b6-a5", "a3:c5"):
        assert entry.corrections[0].move == wanted
        preview.correct(entry, entry.corrections[0])
        await preview.suggest()
    assert (entry.game.error, entry.corrections) == (None, [])


async def test_any_one_wrong_move_is_corrected_by_no_more_than_it_took_to_spoil_it():
    random = Random(1)
    for _ in range(20):
        game, texts = Game(), []
        while game.ply < 24 and not game.outcome:
            move = random.choice(game.position.legal_moves)
            texts.append(short_text(move, game.position))
            game.push(move)
        ply = random.randrange(len(texts))
        texts[ply] = random.choice("abcdefgh") + texts[ply][1:]
        (entry,) = (await preview_of(f'[GameType "25"] {" ".join(texts)}')).entries
        if entry.game.error:
            assert {(c.game.error, c.game.end.ply) for c in entry.corrections} == {(None, game.ply)}
            assert game.moves in [each.game.game().moves for each in entry.corrections]
