"""A game in which the coach rates each move."""

from dataclasses import replace

from match_table import Table, game
from players import Player
from shashki.app.coach.verdicts import earlier_verdict, keep_reviewed
from shashki.app.coach.weaknesses import Survey
from shashki.app.play.match import Activity
from shashki.clock import Clock
from shashki.coach import Coach, Rating, Review
from shashki.engine import Engine, finish
from shashki.learn.schedule import Card
from shashki.notation import parse_fen, parse_move, write_fen
from shashki.rules import GIVEAWAY, RUSSIAN, Color, Game, Position
from shashki.store.core.ids import now
from shashki.store.records.games.record import Mode
from shashki.store.records.progress import MISTAKES
from shashki.store.records.verdicts import VERDICTS
from stand_ins import InlineThread, settle, until

HANGS_A_MAN = "W:Wc3,f2,g1,g3,h2:Bb8,d8,f8,d6,e5"


async def test_a_blunder_holds_the_computer_back_until_the_player_plays_on():
    table = Table(game(Mode.COACH, HANGS_A_MAN)).play("c3-d4")
    await until(lambda: table.match.paused_on_blunder)
    assert table.match.assessment.refutation.moves[0] == "e5:c3"
    table.match.close()
    reloaded = await table.in_another_tab()
    await until(lambda: reloaded.match.paused_on_blunder)
    assert reloaded.moves == "c3-d4"
    reloaded.match.play_on()
    await until(lambda: reloaded.match.players_turn)
    assert (reloaded.moves, reloaded.match.saved.play.ratings) == ("c3-d4 e5:c3", (Rating.BLUNDER,))


async def test_trying_again_forgets_the_blunder_and_the_hinted_move_is_sound():
    table = Table(game(Mode.COACH, HANGS_A_MAN)).play("c3-d4")
    match = table.match
    await until(lambda: match.paused_on_blunder)
    match.undo()
    assert match.assessment is None
    assert write_fen(match.game.position) == write_fen(parse_fen(HANGS_A_MAN))
    match.ask_hint()
    await until(lambda: match.advice)
    for _ in range(5):
        match.ask_hint()
    assert match.advice.step == 3
    table.play(match.advice.hint.move)
    await until(lambda: match.players_turn)
    assert not match.assessment.rating.is_error
    assert match.advice is None


async def blunder(table):
    table.play("c3-d4")
    await until(lambda: table.match.paused_on_blunder)


async def test_each_blunder_that_was_taken_back_counts_among_what_costs_games():
    table = Table(game(Mode.COACH, HANGS_A_MAN))
    await table.keep(table.match.saved)
    for _ in range(3):
        await blunder(table)
        table.match.undo()
    table.match.close()
    await (survey := Survey(table.store, None, lambda: None)).load()
    assert [(each.heading, each.errors) for each in survey.by_reason()] == [("hanging-piece", 3)]
    await table.listing.delete([table.match.saved.id])
    assert not [key for key in table.texts if key.startswith("verdicts/")]


async def test_a_learnt_mistake_is_due_again_once_it_is_made_again():
    await blunder(table := Table(game(Mode.COACH, HANGS_A_MAN)))
    ((name, kept),) = (mistakes := table.store[MISTAKES]).values.items()
    mistakes.update(name, kept.after_try(Card(4), now() - 1))
    assert not mistakes.values[name].card.is_due(now())
    table.match.undo()
    await blunder(table)
    assert mistakes.values[name].card.is_due(now())


async def test_a_verdict_is_the_same_after_a_reload_and_is_not_searched_again():
    await blunder(table := Table(game(Mode.COACH, HANGS_A_MAN)))
    table.match.close()
    saved = await table.game(table.match.saved.id)
    reloaded = Table(saved, table.profile, lambda: InlineThread(dies_after=0))
    await until(lambda: reloaded.match.paused_on_blunder)
    assert reloaded.match.assessment == table.match.assessment


async def test_the_clock_stands_while_the_coach_speaks():
    table = Table(game(Mode.COACH, clock=Clock(60, 0))).play("c3-d4")
    match = table.match
    await until(lambda: match.players_turn)
    table.time += 5
    match.set_showing(showing=True)
    table.time += 100
    match.set_showing(showing=False)
    table.time += 2
    for ask in (match.ask_threat, match.ask_hint):
        ask()
        table.time += 100
        assert not match.clock_runs
        await until(lambda: match.activity is Activity.IDLE)
        table.time += 1
        assert match.clock_runs
    assert match.seconds_left(Color.WHITE) == 51
    table.play(match.advice.hint.move)
    table.time += 100
    assert [match.seconds_left(side) for side in Color] == [51, 60]
    match.close()


async def test_a_move_keeps_the_rating_that_a_review_or_an_earlier_game_gave_it():
    """No search would call this first move an inaccuracy, so the word is the review's."""
    tab = Player()
    rated = finish(Coach(Engine()).rate(Game(), parse_move("c3-d4", Game().position), nodes=200))
    said = replace(rated, ply=7, rating=Rating.INACCURACY)
    for moves in ((said,), ()):
        await keep_reviewed(tab.store, RUSSIAN, Review(moves, (), None, None, ()))
    assert await earlier_verdict(tab.store, Game(Position.start(GIVEAWAY)), "c3-d4") is None
    for _source in ("the review", "the game before"):
        await settle()
        tab = Table(game(Mode.COACH), tab.profile).play("c3-d4")
        await until(lambda tab=tab: tab.match.assessment)
        assert tab.match.assessment == replace(said, ply=1)
        tab.match.close()
        tab.store[VERDICTS].update("reviewed-russian", None)
    assert await earlier_verdict(tab.store, Game(Position.start(GIVEAWAY)), "c3-d4") is None
