"""Seeded schedules of drops, repeats, reordering, outages, refused writes and crashes.

PYTHONPATH=py python3 -m tools.rooms.simulate 10000
"""

from __future__ import annotations

import argparse
from collections import Counter
from random import Random

from shashki.app.rooms.paths import Path
from shashki.room.state import Act, Role, RoomState, Verb, Wish
from shashki.rules import VARIANTS, Draws
from tools.rooms.world import TICK, Browser, World

_STORM_TICKS = 120
#: The longest that healing may take: a relay's first patience, then the slowest greeting.
_HEALING = 30.0


class Schedule:
    """One room with two would-be guests: a storm, then calm. A broken promise raises."""

    def __init__(self, seed: int) -> None:
        self.random = random = Random(seed)
        variant, draws = random.choice([*VARIANTS.values()]), random.choice([*Draws])
        self.world = world = World(seed, variant, draws)
        self.visitors = [world.visit("anna"), world.visit("boris")]
        self.counts: Counter[str] = Counter()
        self._history = [world.invitation.room]
        self._shown: Counter[Browser] = Counter()
        self._checked: Counter[Browser] = Counter()
        world.after_step = self._check_safety

    def play(self) -> Counter[str]:
        world, random = self.world, self.random
        world.drops, world.repeats, world.delays = (random.uniform(0, 0.4) for _ in range(3))
        world.crashes, world.refusals = random.uniform(0, 0.05), random.uniform(0, 0.1)
        for _ in range(_STORM_TICKS):
            self._disturb()
            for browser in world.browsers:
                if browser.session and browser.tab.can_act and world.happens(0.6):
                    self._act(browser)
            world.wait(TICK)
        self.counts["entries accepted in storms"] = len(self._history) - 1
        self.counts["frames"] = len(world.carried)
        self._check_progress()
        return self.counts

    def _disturb(self) -> None:
        world, random = self.world, self.random
        if world.happens(0.03):
            world.working = {path for path in Path if world.happens(0.7)}
        if world.carried and world.happens(0.1):
            _, path, recording = random.choice(world.carried)
            world.deliver(random.choice(world.browsers), path, recording)
        for browser in world.browsers:
            if browser.session and (browser.tab.seat.turned_away or world.happens(0.005)):
                browser.close()
            elif not browser.session and world.happens(0.3 if browser.record.friend else 0.05):
                self.counts["reopenings"] += 1
                browser.open()

    def _act(self, browser: Browser) -> None:
        record = browser.tab.record
        acts = possible_acts(record.state, record.role)
        moves = [act for act in acts if act.verb is Verb.MOVE]
        if moves and self.world.happens(0.7):
            browser.act(self.random.choice(moves))
        elif acts and self.world.happens(0.4):
            browser.act(self.random.choice(acts))

    def _check_safety(self, browser: Browser) -> None:
        if self._checked[browser] == browser.writes:
            return
        self._checked[browser], record = browser.writes, browser.record
        assert record.accepted >= self._shown[browser], "an accepted entry was lost"
        self._shown[browser] = record.accepted
        accepted = list(record.log.hashes[: record.accepted + 1])
        shorter, self._history = sorted((self._history, accepted), key=len)
        assert self._history[: len(shorter)] == shorter, "two different histories were accepted"
        if record.accepted:
            holders = sum(_holds(other, accepted) for other in self.world.browsers)
            assert holders == 2, f"an accepted entry is stored by {holders} browsers"
        self.counts["crossings"] += bool(browser.session and browser.tab.crossed)

    def _check_progress(self) -> None:
        world, inviter = self.world, self.world.inviter
        world.drops = world.repeats = world.delays = world.crashes = world.refusals = 0
        world.working = self.random.choice([{Path.DIRECT}, {Path.RELAY}, set(Path)])
        for browser in world.browsers:
            if not browser.session:
                browser.open()
        assert world.wait_until(self._settled, _HEALING), "the room did not heal"
        guest = next(visitor for visitor in self.visitors if visitor.tab.seat.seated)
        for browser in (inviter, guest, guest, inviter):
            length, record = len(inviter.record.log), browser.tab.record
            if acts := possible_acts(record.state, record.role):
                browser.act(self.random.choice(acts))
                assert world.wait_until(self._settled, _HEALING), "an act was not accepted"
                assert len(inviter.record.log) == length + 1, "an act was lost"
        assert inviter.disk["log"] == guest.disk["log"], "the stored logs differ"

    def _settled(self) -> bool:
        inviter, tabs = self.world.inviter.tab, [visitor.tab for visitor in self.visitors]
        guests = [tab for tab in tabs if not tab.seat.turned_away]
        assert guests, "both visitors were turned away"
        ready = len(guests) == 1 and inviter.can_act and guests[0].can_act
        return ready and inviter.record.log.hashes == guests[0].record.log.hashes


def possible_acts(state: RoomState, role: Role) -> list[Act]:
    acts = [Act(Verb.RESIGN), *(Act(Verb.ASK, wish.value) for wish in Wish)]
    if state.request:
        acts += [Act(verb, str(state.request.number)) for verb in (Verb.ACCEPT, Verb.DECLINE)] * 3
    moves = state.round.game.position.legal_moves if state.round.is_turn_of(role) else ()
    allowed = [act for act in acts if state.allows(role, act)]
    return allowed + [Act(Verb.MOVE, str(move)) for move in moves]


def _holds(browser: Browser, hashes: list[str]) -> bool:
    record = browser.record
    log = record.log.extended(record.proposal) if record.proposal else record.log
    return list(log.hashes[: len(hashes)]) == hashes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schedules", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    totals: Counter[str] = Counter()
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.schedules):
        try:
            totals += Schedule(seed).play()
        except AssertionError as error:
            raise SystemExit(f"seed {seed}: {error}") from error
    print(f"{arguments.schedules} schedules, no promise broken")
    for name, total in sorted(totals.items()):
        print(f"{total:>10} {name}")


if __name__ == "__main__":
    main()
