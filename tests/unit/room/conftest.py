import pytest

from room_tabs import Web
from shashki.room.acts import Act, Verb
from tools.rooms.world import World


class Room(World):
    """A world in which the inviter and a guest have met, and both have the room open."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.guest = self.visit("guest", self.inviter.links().invitation)
        self.settle()

    def settle(self, limit=30):
        """Until each side has all that the other did, by links if nothing else carries it."""

        def settled():
            records = self.inviter.record, self.guest.record
            if not self.relays:
                self.inviter.follow(self.guest.any_link())
                self.guest.follow(self.inviter.any_link())
            return all(each.seated and each.confirmed == len(each.log) for each in records)

        assert self.wait_until(settled, limit)

    def play(self, *moves):
        for move in moves:
            before = self.state.length
            self.mover.act(Act(Verb.MOVE, str(move)))
            self.settle()
            assert self.state.length > before

    def ask(self, browser, kind):
        browser.act(Act(Verb.ASK, kind.value))

    def answer(self, browser, verb):
        self.settle()
        browser.act(Act(verb, str(self.state.request.number)))
        self.settle()

    def name(self, **names):
        for browser, name in names.items():
            getattr(self, browser).act(Act(Verb.NAME, name))
        self.settle()

    @property
    def mover(self):
        return self.inviter if self.inviter.record.my_move else self.guest

    @property
    def state(self):
        assert self.inviter.record.history == self.guest.record.history
        return self.guest.record.state

    @property
    def moves(self):
        return [str(move) for move in self.state.round.game.moves]


@pytest.fixture
def web():
    web = Web()
    web.errors = []
    yield web
    assert not web.errors


@pytest.fixture
def make_room():
    return Room


@pytest.fixture
def room():
    room = Room()
    room.wait(1)
    return room


@pytest.fixture
def by_links():
    """A room with no relay."""
    return Room(relays=[])
