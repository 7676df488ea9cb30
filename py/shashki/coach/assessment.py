"""Turns the search's lines into a move's assessment. Nothing here searches."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from shashki.coach.combination import explain, first_exchange, plain_gain, state
from shashki.coach.facts import (
    MISSED,
    Assessment,
    Combination,
    Explanation,
    Flaw,
    Motif,
    NextBest,
    Plan,
    Praise,
    Rating,
)
from shashki.coach.motifs import is_endgame, is_wrong_capture, missed, motifs_of, thrown_ending
from shashki.coach.plans import merit_of, plan_of
from shashki.coach.played_line import PlayedLine
from shashki.coach.quiet_line import HORIZON, QuietLine
from shashki.coach.rating import BLUNDER, MISTAKE, UNEXPLAINED, rating_of
from shashki.coach.reasons import Comparison, Evaluator
from shashki.engine import Line
from shashki.engine.inputs import MAN
from shashki.rules import Game, Position

#: Below this expected result a move saves nothing, however much worse the others are.
_STILL_ALIVE = 0.3
#: Where both moves leave the result this near to a loss or a win, position explains nothing.
_DECIDED = 0.15
_PROVEN_PLIES = 12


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


def assess(game: Game, evidence: Evidence, evaluate: Evaluator) -> Assessment:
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
    explanation = plan = None
    if rating.is_marked and not motifs:
        explanation, plan = _reason(game, best, played, evaluate)
    slight = best.expected - played.expected < UNEXPLAINED and rating is Rating.INACCURACY
    if slight and in_men and not (motifs or explanation):
        rating, refutation = Rating.GOOD, None
    best_line = explain(position, best.moves, best.score)
    stops = QuietLine(position, played.moves).early_stops if rating.is_marked else []
    praise = _praise(game, played, margin) if rating is Rating.BEST else None
    if rating.is_marked and not plan and not best_line.motifs:
        plan = plan_of(position, best.moves, played.moves)
    next_best = None
    if praise is Praise.ONLY_MOVE and runner_up:
        next_best = _next_best(assess(game, Evidence(played, runner_up), evaluate))
    return Assessment(
        ply=game.ply + 1,
        side=position.turn,
        move=str(played.moves[0]),
        rating=rating,
        before=best.expected,
        after=played.expected,
        best=best_line,
        refutation=refutation,
        motifs=motifs,
        praise=praise,
        clear=margin >= MISTAKE,
        plies_to_end=played.plies_to_end,
        explanation=explanation,
        merit=None if rating.is_marked else merit_of(position, played.moves, _given_so_far(game)),
        plan=plan,
        line=stops[-1].moves if stops else None,
        next_best=next_best,
    )


def _next_best(rated: Assessment) -> NextBest:
    """From the assessment that the runner-up would have got, had it been played."""
    answer, why = rated.refutation, rated.explanation
    if answer and answer.motifs:
        return NextBest(rated.why.moves, refutation=answer)
    if why and why.moves[0] == rated.move:
        return NextBest(why.moves, explanation=why)
    misses = rated.reason in MISSED and bool(rated.best.motifs)
    return NextBest(rated.line or (rated.move,), misses=misses)


def _reason(
    game: Game, best: Line, played: Line, evaluate: Evaluator
) -> tuple[Explanation | None, Plan | None]:
    """Why a move without a motif is worse, and what the best move does about it."""
    ends = best.plies_to_end or 0, played.plies_to_end or 0
    if ends[1] < 0 <= ends[0]:
        return Explanation(Flaw.FORCED_LOSS, tuple(map(str, played.moves[:_PROVEN_PLIES]))), None
    if ends[0] > 0 >= ends[1]:
        return Explanation(Flaw.WIN_LET_GO, tuple(map(str, best.moves[:_PROVEN_PLIES]))), None
    comparison = Comparison(game.position, best.moves, played.moves, evaluate)
    found = comparison.outcome()
    # The reasons are not known to hold for a smaller loss, nor in a small ending with kings.
    open_game = best.expected > _DECIDED and played.expected < 1 - _DECIDED
    large = best.expected - played.expected >= UNEXPLAINED
    kings_ending = is_endgame(game.position) and game.position.kings
    if not found and open_game and large and not kings_ending:
        found = comparison.weightiest()
    if not found and best.expected - played.expected >= MISTAKE:
        found = Comparison(game.position, best.moves, played.moves, evaluate, 2 * HORIZON).outcome()
    return (found.explanation, found.plan) if found else (None, None)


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
    counts = partial(_tells_apart, evidence, position)
    refutation = _refutation(best, played, -evidence.played.score, counts)
    motifs = list(refutation.motifs) if refutation else []
    if is_wrong_capture(played.moves[0], best.moves[0]):
        motifs.append(Motif.WRONG_CAPTURE)
    elif (gain := plain_gain(best, evidence.best.score)) and counts(gain):
        kept = plain_gain(played, evidence.played.score) or first_exchange(played)
        motifs += filter(None, [missed(gain, kept)])
    motifs += filter(None, [thrown_ending(position, evidence.best_result, evidence.played_result)])
    return refutation, tuple(motifs)


def _refutation(
    best: PlayedLine, played: PlayedLine, score: int, counts: Callable[[PlayedLine], bool]
) -> Combination | None:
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
    if gain and (_falls_either_way(best, gain) or not counts(gain)):
        gain = None
    return state(gain or first_exchange(answer), named=bool(gain))


def _tells_apart(evidence: Evidence, position: Position, gain: PlayedLine) -> bool:
    """Unless it is large and taken by force, a gain counts only if the best line ends with more."""
    best, played = evidence.best, evidence.played
    small = best.expected - played.expected < BLUNDER and best.score - played.score < MAN
    if gain.wins or (gain.pieces_won > 0 and not gain.free_replies and not small):
        return True
    # A king that is bought with men is as often a way to save the game as to win it.
    if gain.pieces_won < 0 and small:
        return False
    better, worse = (PlayedLine.of(position, line.moves[:HORIZON]) for line in (best, played))
    return better.worth_won > worse.worth_won


def _falls_either_way(best: PlayedLine, gain: PlayedLine) -> bool:
    """Whether all that the answer takes is taken for nothing at the start of the best line too."""
    start = first_exchange(best)
    taken = {square for move in gain.moves[::2] for square in move.captured}
    anyway = {square for move in start.moves[1::2] for square in move.captured}
    return bool(taken) and start.pieces_won < 0 and taken <= anyway and not gain.wins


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
    hard = not play.moves[0].captured
    return (
        Praise.ONLY_MOVE if hard and margin >= BLUNDER and played.expected >= _STILL_ALIVE else None
    )


def _continues_a_sacrifice(game: Game) -> bool:
    """Whether the mover has just given material, so that the shot began a move ago."""
    return game.ply >= 2 and PlayedLine(game.positions[-3:], game.moves[-2:]).pieces_won < 0
