import json

from shashki.cli import review_pool

GAME = '[FEN "B:Wa1,a3,b2,c3,g1:Ba5,a7,b8,d6,h6"] 1... d6-e5 2. c3-b4 a5:c3 3. b2:f6 1-0\n'
QUICK = ("review", "-", "--nodes", 3000)


def test_json_has_one_line_a_move_and_a_bad_game_does_not_stop_the_rest(shashki):
    status, lines, errors = shashki(*QUICK, "--json", stdin=f"{GAME}1. c3-c5 *\n{GAME}")
    moves = list(map(json.loads, lines))
    assert (status, len(errors), "game 2" in errors[0]) == (1, 1, True)
    assert [(move["game"], move["ply"]) for move in moves[3:5]] == [(1, 4), (3, 1)]
    error, shot, forced = moves[:3]
    assert (error["move"], error["motifs"][0], error["reason"]) == ("d6-e5", "shot", "shot")
    assert error["rating"] in ("mistake", "blunder")
    assert (shot["rating"], shot["best"], forced["rating"]) == ("best", "c3-b4", "forced")
    assert [move | {"game": 1} for move in moves[4:]] == moves[:4]


def test_plain_report_puts_the_counts_into_words(shashki):
    status, lines, _ = shashki(*QUICK, stdin=GAME)
    assert status == 0
    assert "White gives 1 man and takes 2 men (c3-b4 a5:c3 b2:d4:f6)" in lines[1]
    assert lines[-2].startswith("Accuracy: White 100%")


def test_annotated_pdn_reads_back(shashki):
    _, lines, _ = shashki(*QUICK, "--pdn", stdin=GAME)
    assert "c3-b4!" in "".join(lines)
    assert json.loads(shashki("pdn", "-", "--json", stdin="\n".join(lines))[1][0])["plies"] == 4


def test_any_number_of_processes_gives_the_same_review(shashki, monkeypatch):
    monkeypatch.setattr(review_pool, "_WORTH_SHARING", 0)
    one, two = (shashki(*QUICK, "--json", "--processes", n, stdin=GAME) for n in (1, 2))
    assert (one, len(two[1])) == (two, 4)
