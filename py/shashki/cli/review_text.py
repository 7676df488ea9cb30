"""The coach's review of a game, in English."""

from __future__ import annotations

from collections.abc import Iterator

from shashki.coach import (
    Aim,
    Assessment,
    Combination,
    Explanation,
    Flaw,
    Motif,
    Pieces,
    Praise,
    Review,
    opening_of,
)
from shashki.coach.facts import MISSED
from shashki.notation import PdnGame
from shashki.rules import Color

#: What the side that plays a line does, beyond its counts.
_DEEDS = {
    Motif.TURKISH_STRIKE: " with a Turkish strike",
    Motif.KING_TRAP: ", trapping a king",
    Motif.BREAKTHROUGH: "breaks through to crown",
    Motif.SHUT_IN: "leaves no move",
}
_GIVEAWAY_DEEDS = {
    Motif.GIVE_ALL: "gives every piece away and wins",
    Motif.SELF_BLOCK: "gets itself shut in and wins",
}
_FAILINGS = {
    Motif.WRONG_CAPTURE: "The wrong capture.",
    Motif.THROWN_WIN: "The ending was won.",
    Motif.THROWN_DRAW: "The ending was drawn.",
}
#: `{}` stands for the squares.
_FLAWS = {
    Flaw.FORCED_LOSS: "It loses by force",
    Flaw.WIN_LET_GO: "There was a forced win",
    Flaw.SLOW_LOSS: "It loses material in the end",
    Flaw.NOT_WON_BACK: "It does not win the piece back",
    Flaw.LOSES_MORE: "It loses more material than need be",
    Flaw.TEMPO: "It runs out of moves, and loses a piece",
    Flaw.BIND: "It allows a bind, and loses a piece",
    Flaw.OPPOSITION: "It loses the opposition",
    Flaw.BACK_ROW: "It leaves the back row unguarded at {}",
    Flaw.EDGE: "It puts a man on the edge at {}",
    Flaw.CENTRE: "It gives up {} in the centre",
    Flaw.CENTRE_MISSED: "It leaves {} in the centre empty",
    Flaw.DEVELOPMENT: "It leaves {} out of play",
    Flaw.UNSUPPORTED: "It leaves {} without support",
    Flaw.FLANK: "It leaves a flank weak against {}",
    Flaw.OUTPOST: "It lets a man in at {}",
    Flaw.STAKE: "It allows a stake on {}",
    Flaw.CENTRE_TAKEN: "It lets a man into the centre at {}",
    Flaw.EXCHANGE_MISSED: "It leaves the strong man on {} standing",
    Flaw.BAD_EXCHANGE: "An exchange costs the man on {}",
    Flaw.MADE_TO_TAKE: "It leads to having to capture",
    Flaw.GIVEN_TOO_SOON: "It gives a piece too soon",
    Flaw.KEPT: "It keeps the man on {} too long",
    Flaw.WRONG_GIFT: "It draws their man to a good square, {}",
}
#: What the better move does, where that can be said.
_AIMS = {
    Aim.WINS_BACK: "winning the piece back",
    Aim.OPPOSITION: "with the opposition",
    Aim.CROWNS: "getting a king on {}",
    Aim.SAVES: "meeting the threat to {}",
    Aim.ATTACKS: "attacking {}",
    Aim.EXCHANGES: "exchanging off {}",
    Aim.TRADES: "exchanging, and getting a man to {}",
    Aim.STAKE: "planting a stake on {}",
    Aim.CENTRE: "taking {} in the centre",
    Aim.DEVELOPS: "bringing {} into play",
    Aim.SUPPORTS: "backing up {}",
    Aim.KEEPS: "keeping a man on {}",
    Aim.BRINGS: "bringing a man to {}",
    Aim.DENIES: "keeping the other side off {}",
    Aim.GIVES: "giving a piece in time",
    Aim.DRAWS: "drawing their man to {}",
    Aim.AVOIDS_TAKING: "with less to capture",
}


def report(number: int, record: PdnGame, reviewed: Review) -> Iterator[str]:
    players = " - ".join(record.tags.get(side) or "?" for side in ("White", "Black"))
    yield "".join(filter(str.isprintable, f"Game {number}: {players}, {record.result}"))
    if opening := opening_of(record.game()):
        yield f"Opening: {opening.russian_name}"
    for before, move in zip(record.end.path(), reviewed.moves, strict=False):
        label = f"{record.move_number(before)}{'.' if move.side is Color.WHITE else '...'}"
        turning = "Turning point." if move.ply in reviewed.turning_points else ""
        yield f"{label:>6} {move.move:<12} {move.rating:<10} {comment(move)} {turning}".rstrip()
    white, black = (
        "no choice to judge" if accuracy is None else f"{accuracy:.0f}%"
        for accuracy in (reviewed.white_accuracy, reviewed.black_accuracy)
    )
    yield f"Accuracy: White {white}, Black {black}\n"


def comment(move: Assessment) -> str:
    if move.praise is Praise.FOUND_SHOT:
        return f"A shot: {_line(move.best)}."
    if move.praise is Praise.ONLY_MOVE:
        return f"The only good move. {_next_best(move)}".strip()
    assessment = [_FAILINGS[motif] for motif in move.motifs if motif in _FAILINGS]
    if why := move.explanation:
        assessment.append(_fact(why))
    elif move.line and not move.motifs:
        assessment.append(f"Play may go {' '.join(move.line)}.")
    if move.refutation and move.refutation.motifs:
        assessment.append(f"Now {_line(move.refutation)}.")
    if set(MISSED).intersection(move.motifs):
        assessment.append(f"Missed: {_line(move.best)}.")
    elif assessment or move.refutation:
        assessment.append(f"Better was {move.best_move}{_aim(move)}.")
    return " ".join(assessment)


def _fact(why: Explanation) -> str:
    return f"{_FLAWS[why.flaw].format(', '.join(why.squares))} ({' '.join(why.moves)})."


def _next_best(move: Assessment) -> str:
    if not (other := move.next_best):
        return ""
    if other.misses:
        return f"{_line(move.best)}."
    lead = f"The next best is {other.moves[0]}."
    if other.refutation:
        return f"{lead} Then {_line(other.refutation)}."
    return f"{lead} {_fact(other.explanation)}" if other.explanation else lead


def _aim(move: Assessment) -> str:
    if not (plan := move.plan):
        return ""
    aim = f", {_AIMS[plan.aim]}".format(", ".join(plan.squares)) if plan.aim in _AIMS else ""
    return aim + f" ({' '.join(plan.moves)})" * (len(plan.moves) > 1)


def _line(line: Combination) -> str:
    deeds = [f"gives {_count(line.given)}"] if line.given.total else []
    if line.taken.total:
        how = [_DEEDS[m] for m in line.motifs if m in (Motif.TURKISH_STRIKE, Motif.KING_TRAP)]
        deeds.append(f"takes {_count(line.taken)}{''.join(how[:1])}")
    if line.given.total and line.given == line.taken:
        deeds = [f"exchanges {line.given.total} for {line.taken.total}"]
    deeds += [_DEEDS[m] for m in (Motif.BREAKTHROUGH, Motif.SHUT_IN) if m in line.motifs]
    deeds = [_GIVEAWAY_DEEDS[m] for m in line.motifs if m in _GIVEAWAY_DEEDS] or deeds
    return f"{line.side.value.capitalize()} {' and '.join(deeds)} ({' '.join(line.moves)})"


def _count(pieces: Pieces) -> str:
    kinds = ((pieces.men, "man", "men"), (pieces.kings, "king", "kings"))
    return " and ".join(f"{n} {one if n == 1 else many}" for n, one, many in kinds if n)
