"""Games against an opponent: its resignation, sparring, its reactions, and the stars."""

from dataclasses import replace
from functools import partial

import pytest

from players import Player, played
from shashki.app.jobs.client import WorkerClient
from shashki.app.play.linked_choices import linked_choices
from shashki.app.play.match import Match
from shashki.app.play.opening import game_to_open
from shashki.app.play.reactions import Mood, Occasion, reaction
from shashki.app.play.session import PlaySession
from shashki.app.play.sparring import lines_to_follow, names_like, sparring_turn
from shashki.app.play.stars import award, award_as_played, star_count
from shashki.app.repertoire.lines import add_line, line_of
from shashki.clock import Clock
from shashki.notation import parse_fen, parse_move, write_pdn
from shashki.rules import GIVEAWAY, Color, Position
from shashki.store.history.games import SHARED_GAMES
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.merge import merge_games
from shashki.store.records.games.notes import as_pdn
from shashki.store.records.games.record import MATCHED, Computer, GameEnd, Mode, Stop
from shashki.store.records.repertoire import REPERTOIRE
from shashki.store.records.settings import LiveSettings, Settings
from shashki.store.records.setup import Setup
from shashki.store.records.stars import STARS, Stars
from shashki.web.ui import words
from shashki.web.ui.layout import seat
from stand_ins import InlineThread, settle, until
from tools.rooms.games import first_game

ROUT, TAKES_THREE = parse_fen("W:Wa1,b2,c1,e1,g1,h2,a3:Bb4,d6,f6,a7,b8"), "a3:c5:e7:g5"


class Sitting(Player):
    def __init__(self, saved, profile=None):
        super().__init__(profile)
        self.live = LiveSettings(self.store, lambda: None)
        kind = partial(Match, prepared=self._prepared)
        self.session = PlaySession(saved, kind, self.store, WorkerClient(InlineThread), self.live)
        self.match = self.session.match
        self.match.resume()

    async def _prepared(self, saved):
        return (await sparring_turn(self.store, saved)).move

    async def play(self, text):
        self.match.play(parse_move(text, self.match.game.position))
        return await self.reply()

    async def reply(self):
        await until(lambda: self.match.players_turn or self.match.saved.ending)
        await settle()
        return self.match.saved


async def resigned(level="novice", **choices):
    tab = Sitting(Setup(level=level, **choices).new_game(Mode.COMPUTER, 0.5, ROUT))
    await tab.play(TAKES_THREE)
    return tab


async def test_a_resigned_game_is_played_out_and_stays_one_win():
    tab = await resigned(MATCHED, clock=Clock(60, 0))
    match, at_resignation = tab.match, tab.match.saved
    assert at_resignation.ending == GameEnd(Stop.RESIGNATION, Color.WHITE)
    match.undo()
    saved = await tab.reply()
    assert (saved.game.ply, saved.ending, match.can_undo) == (2, None, False)
    assert (match.clock_runs, match.seconds_left(Color.WHITE)) == (False, None)
    await tab.play("b2-c3")
    match.undo()
    saved = await tab.reply()
    assert (saved.game.ply, saved.result, saved.play.helped) == (2, "1-0", False)
    assert [row.points for row in await tab.listed()] == [2]
    assert (await tab.unfinished(), tab.live.current.matched) == ([], 0.75)

    assert merge_games(None, at_resignation, saved).moves == saved.moves
    assert not list(SHARED_GAMES.copies([at_resignation, saved], {}))


async def test_a_game_that_is_lost_in_playing_it_out_is_still_a_win_and_exports_as_one():
    lost = first_game(lambda game: game.outcome.winner is Color.BLACK)
    saved = Setup().new_game(Mode.COMPUTER, 0).with_play(conceded=9).with_game(lost)
    assert GAMES.read(saved.id, GAMES.format.encode(saved)).result == "1-0"
    await (tab := Player()).take(write_pdn(as_pdn(saved, ("A", "B"))).encode())
    assert [(row.result, row.plies) for row in await tab.listed()] == [("1-0", lost.ply)]


@pytest.mark.parametrize("level", ["rung-1", "rung-2", "rung-3"])
async def test_the_lowest_three_play_on(level):
    saved = (await resigned(level)).match.saved
    assert (saved.game.ply, saved.result) == (2, "*")


def won_against_suslik():
    win = first_game(lambda game: game.ply < 40 and game.outcome.winner is Color.WHITE)
    return Setup(level="rung-1").new_game(Mode.COMPUTER, 0).with_game(win)


async def test_a_win_that_is_undone_and_resigned_has_no_star_here_or_in_a_backup_restored():
    first = Sitting(won := won_against_suslik())
    await first.keep(won)
    award_as_played(first.store[STARS], first.session)
    await settle()
    backup = await first.backup()
    tab = Sitting(won, first.profile)
    await (stars := tab.store[STARS]).load()
    award_as_played(stars, tab.session)
    assert star_count(stars, "rung-1") == 1
    tab.match.undo()
    tab.match.resign(Color.WHITE)
    await settle()
    await tab.restore(backup)
    await (stars := tab.another().store[STARS]).load()
    assert star_count(stars, "rung-1") == 0


async def test_a_star_outlasts_an_older_copy_of_its_game_and_sparring_earns_none():
    await (stars := Player().store[STARS]).load()
    award(stars, won := won_against_suslik())
    award(stars, won.with_game(won.game.until(4)))
    award(stars, replace(won, id="other").with_play(sparring=""))
    assert star_count(stars, "rung-1") == 1


async def test_a_fourth_win_stands_in_for_one_that_is_undone():
    await (stars := Player().store[STARS]).load()
    won = won_against_suslik()
    for name in "abcd":
        award(stars, replace(won, id=name))
    award(stars, replace(won, id="a").with_game(won.game.until(4)).with_help())
    assert star_count(stars, "rung-1") == 3


def test_the_latest_reversal_of_a_star_stands_in_either_order_of_merging():
    states = [Stars()]
    for won in (True, False, True, False):
        states.append(states[-1].with_game("a", won=won))
    assert [len(each.standing) for each in states] == [0, 1, 0, 1, 0]
    for index, later in enumerate(states):
        for earlier in states[: index + 1]:
            assert earlier.joined(later) == later.joined(earlier) == later


def sparring(whose, moves="", side="white"):
    saved = Setup(side=side, sparring=whose).new_game(Mode.COMPUTER, 0)
    return saved.with_game(played(moves).game) if moves else saved


async def with_repertoire(tab):
    await (lines := tab.store[REPERTOIRE]).load()
    for moves in ("1. gh4 ba5 2. fg3", "1. gh4 hg5 2. cd4"):
        add_line(lines, line_of(played(moves).game, Color.WHITE))
    await settle()
    return tab


async def test_the_partner_plays_each_line_of_the_repertoire_and_then_thinks_for_itself():
    store = (await with_repertoire(Player())).store
    turns = [await sparring_turn(store, replace(sparring("", "1. gh4"), id=n)) for n in "abcdefgh"]
    assert {str(turn.move) for turn in turns} == {"b6-a5", "h6-g5"}
    left = await sparring_turn(store, sparring("", "1. cd4"))
    assert (left.move, list(map(str, left.missed))) == (None, ["g3-h4"])
    assert [await lines_to_follow(store, "", Position.start(), side) for side in Color] == [2, 0]

    tab = await with_repertoire(Sitting(sparring("")))
    assert (await tab.play("g3-h4")).moves.texts[1] in ("b6-a5", "h6-g5")
    assert (await tab.play("a3-b4")).game.ply == 4


LIBRARY = """
[White "Ким А."] [Black "Иванов Б."] 1. cd4 hg5 2. gh4 ba5 *
[White "Иванов Б."] [Black "Ким А."] 1. ab4 ba5 *
[White "Петров"] [Black "Иванова"] 1. cd4 dc5 *
""".encode()


async def test_the_partner_plays_only_that_players_own_moves():
    await (tab := Sitting(sparring("иванов"))).take(LIBRARY)
    await tab.play("c3-d4")
    assert (await tab.play("g3-h4")).moves.texts == ("c3-d4", "h6-g5", "g3-h4", "b6-a5")
    store, start = tab.store, Position.start()
    assert str((await sparring_turn(store, sparring("Иванов", side="black"))).move) == "a3-b4"
    assert (await sparring_turn(store, sparring("Иванов", "1. ab4"))).move is None
    assert [await lines_to_follow(store, "Петров", start, side) for side in Color] == [0, 1]
    assert set(await names_like(store, "ива")) == {"Иванов Б.", "Иванова"}


def test_a_game_from_a_given_position_is_no_sparring():
    assert Setup(sparring="").new_game(Mode.COMPUTER, 0, ROUT).play.sparring is None


def against(moves, level="rung-2", player=Color.WHITE, **more):
    return played(moves, Mode.COMPUTER, computer=Computer(level, 0), player=player, **more)


SHOT = '[FEN "W:Wc1,d2,e3,g3:Bb8,e5,g5,h8"] 1. e3-f4 g5:e3 2. d2:f4:d6'
HUNG = '[FEN "W:Wa1,c1,c3:Bb8,e5,h8"] 1. c3-d4 e5:c3'


@pytest.mark.parametrize(
    ("saved", "mood", "occasion"),
    [
        (against("1. cd4", player=Color.BLACK), Mood.CALM, Occasion.START),
        (against("1. cd4"), Mood.THINKING, None),
        (against("1. cd4 ba5"), Mood.CALM, None),
        (against("1. cd4 ba5 2. dc5", "rung-1"), Mood.PLEASED, Occasion.FAVOURITE_OPENING),
        (against(SHOT.partition(" 2.")[0]), Mood.CALM, None),
        (against(SHOT), Mood.SURPRISED, Occasion.FELL_FOR_SHOT),
        (against(SHOT + " h8-g7"), Mood.SURPRISED, Occasion.FELL_FOR_SHOT),
        (against(SHOT + " h8-g7 3. c1-d2 g7-h6"), Mood.CALM, None),
        (against(HUNG), Mood.PLEASED, Occasion.WON_PIECE),
        (against(HUNG + " 2. c1-b2"), Mood.THINKING, None),
        (against(HUNG, player=Color.BLACK), Mood.SURPRISED, Occasion.LOST_PIECE),
        (against('[FEN "W:Wa7:Bh6"] 1. a7-b8'), Mood.WORRIED, Occasion.PLAYER_CROWNED),
        (
            against("1. cd4", stopped=Stop.RESIGNATION, winner=Color.BLACK),
            Mood.PLEASED,
            Occasion.WON,
        ),
        (against("1. cd4", stopped=Stop.AGREEMENT), Mood.CALM, Occasion.DRAWN),
    ],
)
def test_how_the_opponent_reacts(saved, mood, occasion):
    shown = reaction(saved)
    assert (shown.mood, shown.remark and shown.remark.occasion) == (mood, occasion)


def test_it_says_one_thing_at_most_twice_and_praises_no_capture_in_giveaway():
    def remarks(game):
        saved = Setup(variant=game.variant).new_game(Mode.COMPUTER, 0)
        shown = (reaction(saved.with_game(game.until(ply))) for ply in range(2, game.ply))
        return {each.remark for each in shown if each.remark}

    said = remarks(first_game(lambda game: game.ply > 60))
    assert {each.wording for each in said} == {0, 1}
    assert not remarks(first_game(lambda game: game.ply > 30, GIVEAWAY))


async def test_the_coachs_switch_stores_a_game_for_the_other_route_with_the_same_choices():
    tab = Sitting(Setup().new_game(Mode.COMPUTER, 0))
    setup = Setup(level="strong", clock=Clock(300, 3))
    saved = tab.session.start(setup, None, Mode.COACH)
    await settle()
    assert [(each.id, each.mode) for each in await tab.unfinished()] == [(saved.id, Mode.COACH)]
    assert {tab.live.current.setup(mode) for mode in (Mode.COMPUTER, Mode.COACH)} == {setup}


async def test_a_link_to_a_level_starts_that_game_once_and_keeps_the_unfinished_one():
    tab = Player()
    await tab.keep(against("1. cd4 ba5"))
    opening = partial(game_to_open, tab.store, Settings(), Mode.COMPUTER, None)
    saved = await opening("", choices := linked_choices({"level": "rung-6"}))
    await settle()
    assert (saved.play.computer.level, (await opening(saved.id, choices)).id) == (
        "amateur",
        saved.id,
    )
    assert len(await tab.unfinished()) == 2


def test_an_opponent_has_its_animals_name_in_a_game_of_any_version():
    assert words.player(against("1. cd4", "strong"), Color.BLACK) == words.level("strong") == "Wolf"


def test_more_pieces_are_a_lead_except_in_giveaway():
    seats = [
        seat("A", Color.WHITE, position, active=True)
        for position in (ROUT, parse_fen("W:Wa1,b2,c1:Bh8", GIVEAWAY))
    ]
    assert ["+2" in each for each in seats] == [True, False]
