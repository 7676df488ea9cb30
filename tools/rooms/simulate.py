"""Seeded schedules over all four carriers, with crossing entries, rival guests and crashes.

PYTHONPATH=py python3 -m tools.rooms.simulate 10000
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random

from shashki.clock import Clock
from shashki.room import admission
from shashki.room.acts import Act, Phrase, RequestKind, Role, Verb
from shashki.room.history import History
from shashki.room.record import RoomRecord
from shashki.room.terms import Terms
from shashki.room.update import Grounds
from shashki.rules import VARIANTS, Draws
from tools.rooms.relay_model import RelayModel
from tools.rooms.simulated_browser import Browser
from tools.rooms.world import World

_STORM_TICKS, _TICK = 60, 0.5
#: The longest that healing may take once every tab has been opened anew.
_HEALING = 30.0


class Schedule:
    """One room: a storm, then calm. A broken promise raises."""

    def __init__(self, seed: int) -> None:
        self.random = random = Random(seed)
        variant, draws = random.choice([*VARIANTS.values()]), random.choice([*Draws])
        clock = random.choice((None, None, Clock(6, 0), Clock(10, 1)))
        terms = Terms(random.choice([*Role]), clock, random.choice((0, 0, 1, -2)))
        relays = [self._relay() for _ in range(random.choice((0, 1, 1, 2, 2)))]
        self.world = world = World(seed, variant, draws, terms, relays)
        self.counts: Counter[str] = Counter()
        self._links = [world.inviter.links().invitation]
        self._guests = [world.browser("anna"), world.browser("boris")]
        #: The browsers that a player has agreed to seat, by a link or by consent.
        self._entitled = {world.inviter, *self._guests}
        for browser, days in zip(world.browsers, (2, -1, 0), strict=True):
            browser.date_error = days * 86_400
        self._last: dict[Browser, RoomRecord] = {}
        world.after_write = self._check_safety

    def play(self) -> Counter[str]:
        world, random = self.world, self.random
        world.drops, world.repeats, world.delays = (random.uniform(0, 0.3) for _ in range(3))
        world.crashes, world.refusals = random.uniform(0, 0.04), random.uniform(0, 0.08)
        for _ in range(_STORM_TICKS):
            self._disturb()
            self._change_seats()
            for browser in world.browsers:
                if browser.session and world.happens(0.6):
                    self._act(browser)
            world.wait(_TICK, _TICK)
        self._calm()
        return self.counts

    def _relay(self) -> RelayModel:
        forgets, stale, late = (self.random.choice((0, 0, 0.3, 1)) for _ in range(3))
        random, rationed = Random(self.random.random()), self.random.random() < 0.15
        private = self.random.random() < 0.2
        return RelayModel(
            rationed, False, private, forgets=forgets, stale=stale, late=late, random=random
        )

    def _disturb(self) -> None:
        world, random = self.world, self.random
        if world.happens(0.05):
            world.webrtc, world.internet = world.happens(0.7), world.happens(0.8)
        if world.happens(0.02):
            random.choice([*world.relays.values(), RelayModel()]).stored.clear()
        for browser in world.browsers:
            if not browser.has_record:
                if browser in self._guests and world.happens(0.2):
                    browser.follow(self._links[0])
            elif browser.session and world.happens(0.02):
                browser.close()
            elif not browser.session and world.happens(0.25):
                browser.open(present=world.happens(0.8))
            elif world.happens(0.2) and (link := browser.links().move):
                self._links.append(link)
            elif world.happens(0.3):
                self.counts["links opened"] += 1
                browser.follow(random.choice(self._links[-random.choice((2, 2, 99)) :]))

    def _change_seats(self) -> None:
        """One seat at a time. The unit tests have schedules in which both move at once."""
        world, holders = self.world, self._holders()
        for holder in holders.values():
            for seat_request in holder.record.seat_requests[:1] if holder.session else ():
                asker = world.owner(seat_request.key)
                answer = admission.seated if asker in self._entitled else admission.refused
                holder.change(partial(answer, key=seat_request.key))
        if len(holders) < 2 or len(world.browsers) > 4 or not world.happens(0.03):
            return
        role = self.random.choice([*Role])
        holder, friend = holders[role], holders[role.other]
        newcomer = world.browser(f"newcomer{len(world.browsers)}")
        way = self.random.choice(("stranger", "forger", "consent", "moved", "offered"))
        if len(self._entitled) > 3 and way != "forger":
            way = "stranger"
        if way not in ("stranger", "forger"):
            self._entitled.add(newcomer)
        if way in ("stranger", "consent"):
            newcomer.ask_for_seat(role)
        elif way == "moved" and holder.record.seated:
            newcomer.follow(holder.transfer_link())
        elif way != "moved":
            ticket = self.random.randbytes(16)
            friend.change(lambda record: record.offering(ticket))
            if link := friend.links().invitation:
                # A link that is cancelled before it is opened is as good as a guess.
                if way == "forger":
                    friend.record = friend.record.offering(b"")
                    friend.open()
                newcomer.follow(link)

    def _holders(self) -> dict[Role, Browser]:
        """The browsers that hold the seats, as the first inviter and the first guest have it."""
        inviter = self.world.inviter
        if not (guest := self.world.owner(inviter.record.friend)):
            return {Role.INVITER: inviter}
        if guest.record.seated:
            inviter = self.world.owner(guest.record.friend) or inviter
        return {Role.INVITER: inviter, Role.GUEST: guest}

    def _act(self, browser: Browser) -> None:
        acts = possible_acts(browser.record)
        moves = [act for act in acts if act.verb is Verb.MOVE]
        if moves and self.world.happens(0.7):
            browser.act(self.random.choice(moves))
        elif acts and self.world.happens(0.3):
            browser.act(self.random.choice(acts))

    def _check_safety(self, browser: Browser) -> None:
        record, before = browser.record, self._last.get(browser, browser.record)
        self._last[browser] = record
        for role, log in before.history.logs.items():
            kept = record.history.logs[role].hashes[: len(log) + 1]
            assert kept == log.hashes, "a stored entry was lost"
        friend = self.world.owner(record.friend)
        if not (friend and record.seated):
            return
        assert friend in self._entitled, "a seat was stolen"
        if friend.record.friend == browser.keys.public and friend.record.state.terms:
            theirs = friend.record.friend_log
            assert record.confirmed <= len(theirs), "an entry was confirmed and not stored"
            assert theirs.hashes == record.log.hashes[: len(theirs) + 1], "the histories differ"

    def _calm(self) -> None:
        world = self.world
        world.drops = world.repeats = world.delays = world.crashes = world.refusals = 0
        world.internet, world.webrtc = True, world.happens(0.5)
        by_link = not world.relays or world.happens(0.3)
        for url, relay in world.relays.items():
            world.relays[url] = RelayModel(stored=relay.stored, refusal="blocked: no" * by_link)
        for browser in world.browsers:
            if browser.has_record:
                browser.open()
            elif browser in self._guests:
                browser.follow(self._links[0])
        self._settle(by_link)
        holders = self._holders()
        for role in (*Role, *Role):
            if acts := possible_acts(holders[role].record):
                holders[role].act(self.random.choice(acts))
                self._settle(by_link)
        self._check_history(holders[Role.INVITER].record, holders[Role.GUEST].record)
        for browser in world.browsers:
            if browser.has_record and browser not in holders.values() and not by_link:
                asking = browser.record.claim and not browser.record.provisional
                told = world.wait_until(browser.is_shut_out, 5, _TICK)
                assert told or asking or len(self._entitled) > 3, "a rival guest was not told"
                self.counts["browsers told that they have no seat"] += told

    def _settle(self, by_link: bool) -> None:
        def settled() -> bool:
            if by_link:
                self._swap_links()
            holders = [holder.record for holder in self._holders().values()]
            for guest in self._guests:
                if len(holders) < 2 and guest.record.role in guest.record.state.left:
                    guest.act(Act(Verb.BACK))
            done = all(each.seated and each.confirmed == len(each.log) for each in holders)
            pending = any(map(_moves_in, self._entitled))
            return len(holders) == 2 and done and (by_link or not pending)

        assert self.world.wait_until(settled, _HEALING, _TICK), "the room did not heal"

    def _swap_links(self) -> None:
        browsers = [browser for browser in self.world.browsers if browser.has_record]
        for writer in browsers:
            if not writer.record.shut_out:
                link = writer.any_link()
                for reader in browsers:
                    reader.follow(link)

    def _check_history(self, inviter: RoomRecord, guest: RoomRecord) -> None:
        assert inviter.history == guest.history, "the stored logs differ"
        rules = inviter.invitation.variant, inviter.invitation.draws
        logs = {role: log.entries for role, log in inviter.history.logs.items()}
        states = (inviter.state, guest.state, History.empty(*rules).extended(logs).state)
        games = [
            ([each.summary for each in (*s.earlier, s.round)], s.round.clock, s.request, s.void)
            for s in states
        ]
        assert games[0] == games[1] == games[2], "the same logs gave two games"
        self._check_moves(inviter.history)
        self.counts["entries"] += inviter.state.length
        self.counts["seats passed on"] += (
            sum(entry.act.verb is Verb.SEAT for entries in logs.values() for entry in entries) - 1
        )
        self.counts["frames over data channels"] += len(self.world.direct_frames)

    def _check_moves(self, history: History) -> None:
        """A move has no effect only where an agreement or a result got in before it."""
        ending = ("accept", "ask", "resign", "flag", "claim", "leave", "charge")
        for role, number in history.state.void:
            entry = history.logs[role].entries[number]
            others = history.logs[role.other].entries
            crossed = [other for other in others[entry.seen :] if other.seen <= number]
            self.counts["entries overtaken by a crossing one"] += 1
            if entry.act.verb is Verb.MOVE:
                assert any(other.act.verb.value in ending for other in crossed), "a move was lost"


def _moves_in(browser: Browser) -> bool:
    """Whether it has a proof for a seat, and no answer yet."""
    claim = browser.has_record and not browser.record.shut_out and browser.record.claim
    return bool(claim and claim.grounds in (Grounds.TICKET, Grounds.VOUCHER))


def possible_acts(record: RoomRecord) -> list[Act]:
    state = record.state
    acts = [Act(Verb.RESIGN), Act(Verb.SAY, Phrase.OOPS.value)]
    acts += [Act(Verb.ASK, kind.value) for kind in RequestKind]
    acts += [Act(Verb.BACK)] * 20 if record.role in state.left else [Act(Verb.LEAVE)]
    if state.request:
        answers = (Verb.ACCEPT, Verb.DECLINE, Verb.WITHDRAW)
        acts += [Act(verb, str(state.request.number)) for verb in answers] * 4
    if record.state.round.timed and not record.my_move:
        acts.append(Act(Verb.CLAIM))
    moves = state.round.game.position.legal_moves if record.my_move and not record.shut_out else ()
    return [act for act in acts if record.allows(act)] + [Act(Verb.MOVE, str(m)) for m in moves]


def run_schedules(play: Callable[[int], Counter[str]], description: str | None) -> None:
    """The command line of a simulation. `play` takes a seed."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("schedules", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    totals: Counter[str] = Counter()
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.schedules):
        try:
            totals += play(seed)
        except AssertionError as error:
            raise SystemExit(f"seed {seed}: {error}") from error
    print(f"{arguments.schedules} schedules, no promise broken")
    for name, total in sorted(totals.items()):
        print(f"{total:>10} {name}")


if __name__ == "__main__":
    run_schedules(lambda seed: Schedule(seed).play(), __doc__)
