import pytest

from shashki.room.state import Act, Verb
from tools.rooms.world import World


class Room(World):
    """A world in which the inviter and a guest have met."""

    def __init__(self, *args):
        super().__init__(*args)
        self.guest = self.visit("guest")
        self.settle()

    def settle(self, limit=30):
        def settled():
            tabs = self.inviter.tab, self.guest.tab
            same = self.inviter.disk["log"] == self.guest.disk["log"]
            return same and all(tab.can_act for tab in tabs)

        assert self.wait_until(settled, limit)

    def play(self, *moves):
        for move in moves:
            self.mover.act(Act(Verb.MOVE, move))
            self.settle()

    def ask(self, browser, wish):
        browser.act(Act(Verb.ASK, wish.value))

    def answer(self, browser, verb):
        self.settle()
        browser.act(Act(verb, str(self.state.request.number)))
        self.settle()

    @property
    def mover(self):
        return self.inviter if self.state.round.is_turn_of(self.inviter.record.role) else self.guest

    @property
    def state(self):
        assert self.inviter.record.accepted == self.guest.record.accepted
        return self.guest.record.state

    @property
    def moves(self):
        return [str(move) for move in self.state.round.game.moves]


@pytest.fixture
def make_room():
    return Room


@pytest.fixture
def room():
    return Room()
