"""A player at a game on this device, for the tests of matches."""

from players import Player
from shashki.app.coach.coached_match import CoachedMatch
from shashki.app.jobs.client import WorkerClient
from shashki.app.play.match import Match
from shashki.notation import parse_fen, parse_move
from shashki.store.records.games.record import Mode
from shashki.store.records.setup import Setup
from stand_ins import InlineThread


class Table(Player):
    """One tab with one game open."""

    def __init__(self, saved, profile=None, thread=InlineThread):
        super().__init__(profile)
        self.time = 0.0
        kind = CoachedMatch if saved.mode is Mode.COACH else Match
        self.match = kind(saved, self.store, WorkerClient(thread), lambda: None, lambda: self.time)
        self.match.resume()

    def play(self, moves):
        for text in moves.split():
            self.match.play(parse_move(text, self.match.game.position))
        return self

    @property
    def moves(self):
        return " ".join(map(str, self.match.game.moves))

    async def in_another_tab(self):
        return Table(await self.game(self.match.saved.id), self.profile)


def game(mode=Mode.LOCAL, fen=None, **choices):
    return Setup(**choices).new_game(mode, 1.0, fen and parse_fen(fen))
