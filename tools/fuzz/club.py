"""Pasted lists of players, and what classes and tournaments read from storage or from a relay."""

from __future__ import annotations

import zlib
from dataclasses import replace
from random import Random

from shashki.app.classes.links import class_code, read_class_link
from shashki.app.classes.sessions import plan_items
from shashki.app.tournaments.boards import boards_to_follow
from shashki.app.tournaments.organiser import obstacle
from shashki.app.tournaments.sessions import log_items, with_items
from shashki.channel.documents import items_of, unpack_part
from shashki.club import round_robin
from shashki.club.entry_list import LongListError, read_entry_list
from shashki.club.online import games_due
from shashki.club.pairings import irregularities
from shashki.club.standings import standings, team_standings
from shashki.club.tournament import LONGEST_ENTRANT
from shashki.club.trf import write_trf
from shashki.links.codec import DamagedLinkError, NewerLinkError
from shashki.serialise import DamagedError, to_json
from shashki.store.core.kind import TooNewError
from shashki.store.records.classes import ENROLMENTS, ClassAssignment
from shashki.store.records.tournaments import TOURNAMENTS, TournamentLog
from tools.club.samples import CLASSROOM, ENROLMENT, PLAYER, TOURNAMENT, online_tournament
from tools.fuzz.mutation import spoil_json, spoil_text
from tools.fuzz.running import Reader

_ONLINE = online_tournament(PLAYER.key)
_LISTS = "№;ФИО;Школа\n1;Ким Алия;5\n2;Ли Том;5\n", '1. "Lee, Tom"\tA\n- Ян\n', "А, Б, В"


def _make_list(random: Random) -> tuple[str]:
    return (spoil_text(random, random.choice(_LISTS)),)


def _check_list(text: str) -> bool:
    try:
        names = read_entry_list(text)
    except LongListError:
        return False
    assert all(0 < len(each.name) <= LONGEST_ENTRANT and each.name.isprintable() for each in names)
    return True


def _make_tournament(random: Random) -> tuple[str]:
    return (spoil_json(random, TOURNAMENTS.format.encode(TOURNAMENT)),)


def _check_tournament(text: str) -> bool:
    try:
        log = TOURNAMENTS.read("", text)
    except (DamagedError, TooNewError):
        return False
    assert TOURNAMENTS.read("", TOURNAMENTS.format.encode(log)) == log
    team_standings(standings(tournament := log.tournament))
    write_trf(tournament)
    irregularities(tournament)
    if not obstacle(tournament):
        round_robin.next_round(tournament)
    return True


def _make_plan(random: Random) -> tuple[bytes]:
    text = spoil_json(random, to_json({"version": 1, "items": plan_items(CLASSROOM)}))
    return (zlib.compress(text.encode(errors="surrogatepass"), 6, -15),)


def _check_plan(content: bytes) -> bool:
    found = items_of(unpack_part(content), "assignment ", ClassAssignment)
    enrolment = ENROLMENT.joined(replace(ENROLMENT, assignments=found))
    assert ENROLMENTS.read("", ENROLMENTS.format.encode(enrolment)) == enrolment
    return bool(found)


def _make_link(random: Random) -> tuple[str]:
    return (spoil_text(random, class_code(CLASSROOM)),)


def _check_link(code: str) -> bool:
    try:
        return bool(read_class_link(code).owner)
    except (DamagedLinkError, NewerLinkError):
        return False


def _make_log(random: Random) -> tuple[bytes]:
    text = spoil_json(random, to_json({"version": 1, "items": log_items(_ONLINE)}))
    return (zlib.compress(text.encode(errors="surrogatepass"), 6, -15),)


def _check_log(content: bytes) -> bool:
    log = with_items(TournamentLog(), unpack_part(content))
    games_due(log.tournament, PLAYER.player)
    boards_to_follow(PLAYER, log.tournament)
    return _check_tournament(TOURNAMENTS.format.encode(log)) and bool(log.steps)


READERS = {
    "tournament-log": Reader(_make_log, _check_log),
    "class-plan": Reader(_make_plan, _check_plan),
    "class-link": Reader(_make_link, _check_link),
    "entry-list": Reader(_make_list, _check_list),
    "tournament": Reader(_make_tournament, _check_tournament),
}
