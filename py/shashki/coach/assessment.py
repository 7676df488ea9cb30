"""Turns the search's lines into a move's assessment. Nothing here searches."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import takewhile

from shashki.coach.combination import explain, first_exchange, plain_gain, state
from shashki.coach.facts import Assessment, Combination, Motif, Praise, Rating
from shashki.coach.motifs import is_wrong_capture, missed, motifs_of, thrown_ending
from shashki.coach.played_line import PlayedLine
from shashki.coach.rating import BLUNDER, HALF_A_MAN, MISTAKE, UNEXPLAINED, rating_of
from shashki.coach.reasons import explanation_of, merit_of
from shashki.engine import Line
from shashki.rules import Game

#: Below this expected result a move saves nothing, however much worse the others are.
_STILL_ALIVE = 0.3


@dataclass(frozen=True)
class Evidence:
    """What the search found in the position before a move."""

    best: Line
    played: Line
    #: The best of the moves other than `best`, where it was looked for.
    runner_up: Line | None = None
    #: The mover's exact results (1, 0, -1) after the best move and the played one, if proven.
    best_result: int | None = None
    played_result: int | None = None


def assess(game: Game, evidence: Evidence) -> Assessment:
    """The assessment of a move that is played at the end of `game`."""
    position, best, played = game.position, evidence.best, evidence.played
    in_men, forced = not game.variant.no_move_wins, len(position.legal_moves) == 1
    rating = Rating.FORCED if forced else rating_of(best, played, in_men=in_men)
    runner_up = evidence.runner_up
    margin = best.expected - runner_up.expected if runner_up else 0.0
    if rating is Rating.BEST:
        best = played
    refutation: Combination | None = None
    motifs: tuple[Motif, ...] = ()
    if rating.is_marked:
        refutation, motifs = _what_went_wrong(game, evidence)
        if in_men and refutation and refutation.motifs:
            rating = rating_of(
                best, played, punished=refutation.taken.total > refutation.given.total
            )
    explanation = (
        explanation_of(position, best, played) if rating.is_marked and not motifs else None
    )
    slight = best.expected - played.expected < UNEXPLAINED and rating is Rating.INACCURACY
    if slight and in_men and not (motifs or explanation) and best.score - played.score < HALF_A_MAN:
        rating, refutation = Rating.GOOD, None
    return Assessment(
        ply=game.ply + 1,
        side=position.turn,
        move=str(played.moves[0]),
        rating=rating,
        before=best.expected,
        after=played.expected,
        best=explain(position, best.moves, best.score),
        refutation=refutation,
        motifs=motifs,
        praise=_praise(game, played, margin) if rating is Rating.BEST else None,
        clear=margin >= MISTAKE,
        plies_to_end=played.plies_to_end,
        explanation=explanation,
        merit=None if rating.is_marked else merit_of(position, played, _given_so_far(game)),
    )


def _given_so_far(game: Game) -> int:
    """By how many pieces the mover is down over the run of captures that has just been played."""
    run = takewhile(lambda move: move.captured, reversed(game.moves))
    return max(0, sum(len(move.captured) * (-1) ** back for back, move in enumerate(run)))


def _what_went_wrong(
    game: Game, evidence: Evidence
) -> tuple[Combination | None, tuple[Motif, ...]]:
    position = game.position
    best, played = (
        PlayedLine.of(position, line.moves) for line in (evidence.best, evidence.played)
    )
    refutation = _refutation(best, played, -evidence.played.score)
    motifs = list(refutation.motifs) if refutation else []
    if is_wrong_capture(played.moves[0], best.moves[0]):
        motifs.append(Motif.WRONG_CAPTURE)
    elif gain := plain_gain(best, evidence.best.score):
        kept = plain_gain(played, evidence.played.score) or first_exchange(played)
        motifs += filter(None, [missed(gain, kept)])
    motifs += filter(None, [thrown_ending(position, evidence.best_result, evidence.played_result)])
    return refutation, tuple(motifs)


def _refutation(best: PlayedLine, played: PlayedLine, score: int) -> Combination | None:
    """The opponent's answer. It is blamed only for what the best move would not have lost."""
    answer, move = played.after(1), played.until(1)
    if not answer.moves:
        return None
    # The opponent is owed what the move took, and what it would have won in any case.
    anyway = _lost_anyway(best)
    gain = plain_gain(
        answer,
        score,
        pieces=move.pieces_won + (-anyway.pieces_won if anyway else 0),
        worth=move.worth_won + (-anyway.worth_won if anyway else 0),
    )
    return state(gain or first_exchange(answer), named=bool(gain))


def _lost_anyway(best: PlayedLine) -> PlayedLine | None:
    """The start of the best line, if the mover loses material even there."""
    move = best.until(1)
    loss = plain_gain(best.after(1), pieces=move.pieces_won, worth=move.worth_won)
    return best.until(1 + len(loss.moves)) if loss else None


def _praise(game: Game, played: Line, margin: float) -> Praise | None:
    """`margin` is by how much the move is better than any other."""
    play = PlayedLine.of(game.position, played.moves)
    gain = plain_gain(play)
    if gain and Motif.SHOT in motifs_of(gain) and not play.moves[0].captured:
        return None if _continues_a_sacrifice(game) else Praise.FOUND_SHOT
    # Taking what can be taken is seldom hard to find.
    if margin >= BLUNDER and played.expected >= _STILL_ALIVE and not play.moves[0].captured:
        return Praise.ONLY_MOVE
    return None


def _continues_a_sacrifice(game: Game) -> bool:
    """Whether the mover has just given material, so that the shot began a move ago."""
    return game.ply >= 2 and PlayedLine(game.positions[-3:], game.moves[-2:]).pieces_won < 0
