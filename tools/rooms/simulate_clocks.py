"""Seeded games on a clock, checked against the true time.

PYTHONPATH=py python3 -m tools.rooms.simulate_clocks 1000

Both devices have wrong dates, which are changed while their tabs are closed. The players reload,
close the tab, go to other screens and lose the network.
"""

from __future__ import annotations

from collections import Counter
from math import inf
from random import Random

from shashki.app.rooms.stopwatch import GRACE
from shashki.clock import Clock
from shashki.room.acts import Act, Role, Verb
from shashki.room.record import Delivery
from shashki.room.terms import Terms
from tools.rooms.simulate import run_schedules
from tools.rooms.simulated_browser import Browser
from tools.rooms.world import World

_SECONDS, _TICK = 60, 0.5
#: Seconds by which a count may differ from the true time.
_TOLERANCE = 1.0


class ClockSchedule:
    """A broken promise raises."""

    def __init__(self, seed: int) -> None:
        self.random = random = Random(seed)
        self.world = world = World(seed, terms=Terms(clock=Clock(random.choice((20, 60)), 2)))
        world.webrtc = random.random() < 0.5
        guest = world.visit("guest", world.inviter.links().invitation)
        self.players = {Role.INVITER: world.inviter, Role.GUEST: guest}
        self.counts: Counter[str] = Counter()
        #: By ply, the true times at which the side to move had the position, and a relay had it.
        self._had: dict[int, float] = {}
        self._posted: dict[int, float] = {}
        self._checked: set[int] = set()
        self._disturbed_at = -inf
        for player in self.players.values():
            # The host corrects a date only where it is more than 20 s out.
            player.transport.clock_error = random.uniform(-20, 20)
            player.date_error = random.choice((0, -600, 3600, 400 * 86_400))
            player.open()
        world.wait(6)
        world.after_write = self._written
        world.inviter.act(Act(Verb.MOVE, "c3-d4"))
        world.wait(1)

    def play(self) -> Counter[str]:
        for _ in range(round(_SECONDS / _TICK)):
            for player in self.players.values():
                self._disturb(player)
                self._act(player)
            self.world.wait(_TICK, _TICK)
            self._compare_boards()
        for player in self.players.values():
            player.transport.online = True
            player.open()
        self.world.wait(5, _TICK)
        self._check_end()
        return self.counts

    def _start(self, ply: int) -> float:
        return min(self._had.get(ply, inf), self._posted.get(ply, inf) + GRACE)

    def _disturb(self, player: Browser) -> None:
        world, transport = self.world, player.transport
        if not (player.session and transport.online and player.tab.presence.present):
            self._disturbed_at = world.now
            if world.happens(0.04):
                transport.online = True
                if player.session:
                    player.do(lambda tab: tab.wake(network_changed=True))
                    player.do(lambda tab: tab.show(present=True))
                else:
                    player.date_error += self.random.choice((0, 0, -3600, 3600))
                    player.open()
        elif world.happens(0.025):
            self._disturbed_at = world.now
            match self.random.choice(("closed", "killed", "cut", "other screen")):
                case "closed":
                    player.tab.outbox.say_farewell(player.tab.clock())
                    player.close()
                case "killed":
                    player.close()
                case "cut":
                    transport.online = False
                case _:
                    player.do(lambda tab: tab.show(present=False))

    def _act(self, player: Browser) -> None:
        if not (player.session and player.tab.presence.present):
            return
        played = player.record.state.round
        if player.tab.may_claim and played.clock:
            gone = self.world.now - self._start(played.game.ply)
            assert gone >= played.clock.left(to_move=True), "a claim was offered too soon"
            player.act(Act(Verb.CLAIM))
            self.counts["claims"] += 1
        elif player.record.my_move and self.world.happens(0.15):
            player.act(Act(Verb.MOVE, str(self.random.choice(played.game.position.legal_moves))))

    def _written(self, player: Browser) -> None:
        record, now = player.record, self.world.now
        played = record.state.round
        if record.my_move:
            self._had.setdefault(played.game.ply, now)
        elif record.delivery is Delivery.SENT:
            self._posted.setdefault(played.game.ply, now)
        for entry in record.log.entries[-1:]:
            if entry.ply and entry.act.verb is Verb.MOVE and entry.ply not in self._checked:
                self._checked.add(entry.ply)
                charged, start = (
                    int(entry.act.detail.partition(",")[2]) / 100,
                    self._start(entry.ply),
                )
                assert charged > now - start - _TOLERANCE, "a player thought for free"
                assert charged < now - start + _TOLERANCE, "lag was charged"
                self.counts["moves"] += 1
                self.counts["moves whose time began by the grace"] += start < self._had[entry.ply]

    def _compare_boards(self) -> None:
        first, second = self.players.values()
        calm = self.world.now - self._disturbed_at > 10
        if calm and first.record.state.round.turn == second.record.state.round.turn:
            for role in Role:
                one, other = (each.tab.seconds_left(role) or 0 for each in (first, second))
                assert abs(one - other) <= _TOLERANCE, "the boards show different times"
            self.counts["comparisons of the boards"] += 1

    def _check_end(self) -> None:
        first, second = (player.record for player in self.players.values())
        assert first.history == second.history, "the stored logs differ"
        for role, number in first.state.void:
            verb = first.history.logs[role].entries[number].act.verb
            assert verb is not Verb.MOVE, "a move that was made in time did not stand"
            self.counts["claims undone by a move"] += verb is Verb.CLAIM
        self.counts["losses on time"] += bool(first.state.round.out_of_time)


if __name__ == "__main__":
    run_schedules(lambda seed: ClockSchedule(seed).play(), __doc__)
