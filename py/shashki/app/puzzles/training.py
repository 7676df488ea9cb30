"""Which puzzle comes next in each series, and how far the player has come."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from random import Random

from shashki.app.today import PUZZLES_A_DAY
from shashki.learn.puzzle_index import ListedPuzzle, PuzzleIndex, nearest
from shashki.learn.puzzles import OTHER_VARIANTS, THEMES, Puzzle
from shashki.learn.schedule import Card
from shashki.learn.standing import RatedTry, Standing, Streak, today
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records import progress
from shashki.store.records.puzzle_runs import LAST_RACE, OPEN_STREAK, OpenStreak, RaceState
from shashki.store.records.settings import Difficulty

PATH, DAILY, RATED, MISTAKES = "path", "daily", "rated", "mistakes"
#: The day's three, and the mode in which the puzzles grow harder until one is failed.
TODAY, STREAK = "today", "streak"
#: As a series, it gives the misses of the last race.
RACE = "race"
SERIES = (PATH, DAILY, RATED, MISTAKES, TODAY, STREAK, RACE, *THEMES, *OTHER_VARIANTS)
_OFFSETS: dict[Difficulty, int] = {"easier": -300, "normal": 0, "harder": 300}
_HARDEST = 1_800
_STREAK_START, _STREAK_STEP = 650, 50
#: A race's puzzles vary around that course, so that few come twice.
_RACE_START, _RACE_STEP, _RACE_SPREAD = 550, 35, 100
#: Below this rating the day's puzzles come from the starter path.
_PATH_RATING = 750


class Training:
    def __init__(
        self, puzzles: PuzzleIndex, store: Store, random: Random, difficulty: Difficulty = "normal"
    ) -> None:
        self.puzzles, self._random, self.difficulty = puzzles, random, difficulty
        self._day, self._best_run = store[progress.DAY], store[progress.RUN]
        self._open_streak, self._race = store[OPEN_STREAK], store[LAST_RACE]
        self.tried, self.mistakes = store[progress.PUZZLES], store[progress.MISTAKES]
        self._rating, self._streak = store[progress.RATING], store[progress.STREAK]
        #: The start and the tries from which the rating was last worked out, and that rating.
        self._worked_out: tuple[object, Standing] = None, Standing()

    async def load(self) -> Training:
        kinds = self.tried, self.mistakes, self._rating, self._streak, self._day, self._best_run
        runs = self._open_streak, self._race
        await asyncio.gather(*(collection.load() for collection in (*kinds, *runs)))
        return self

    @property
    def standing(self) -> Standing:
        start, tries = self._rating.values.get(progress.OWN, Standing()), self._rated_tries()
        if self._worked_out[0] != (start, tries):
            self._worked_out = (start, tries), start.after_all(tries)
        return self._worked_out[1]

    @property
    def streak(self) -> Streak:
        return self._streak.values.get(progress.OWN, Streak())

    @property
    def day_log(self) -> progress.DayLog:
        return self._day.values.get(progress.OWN, progress.DayLog()).on(today())

    @property
    def best_run(self) -> int:
        return self._best_run.values.get(progress.OWN, progress.BestRun()).length

    @property
    def best_race(self) -> int:
        return self._best_run.values.get(RACE, progress.BestRun()).length

    @property
    def run(self) -> tuple[str, ...]:
        """The puzzles solved in a row in the streak mode."""
        return self._open_streak.values.get(progress.OWN, OpenStreak()).solved

    @property
    def race(self) -> RaceState | None:
        return self._race.values.get(progress.OWN)

    @property
    def misses_left(self) -> list[str]:
        race = self.race or RaceState()
        return [name for name in race.missed if name not in race.gone_over]

    def rate(self, puzzle: Puzzle, *, solved: bool) -> None:
        rated = RatedTry.next(self._rated_tries(), now(), puzzle.rating, solved)
        self.tried.update(puzzle.id, progress.Tried(solved, rated))

    def _rated_tries(self) -> list[RatedTry]:
        return [each.rated for each in self.tried.values.values() if each.rated]

    def note_solved(self, name: str) -> None:
        self._day.update(progress.OWN, self.day_log.joined(progress.DayLog(today(), (name,))))
        self._streak.update(progress.OWN, self.streak.solved_on(today()))

    def note_shown(self, name: str) -> None:
        self._day.update(progress.OWN, self.day_log.joined(progress.DayLog(today(), (), (name,))))

    def extend_run(self, name: str) -> None:
        self._open_streak.update(progress.OWN, OpenStreak(tuple(dict.fromkeys((*self.run, name)))))
        if len(self.run) > self.best_run:
            self._best_run.update(progress.OWN, progress.BestRun(len(self.run)))

    def end_run(self) -> None:
        self._open_streak.update(progress.OWN, None)

    def keep_race(self, race: RaceState) -> None:
        self._race.update(progress.OWN, race)
        if len(race.solved) > self.best_race:
            self._best_run.update(RACE, progress.BestRun(len(race.solved)))

    def note_gone_over(self, name: str) -> None:
        if self.race and name in self.misses_left:
            self.keep_race(replace(self.race, gone_over=(*self.race.gone_over, name)))

    @property
    def solved(self) -> set[str]:
        return {name for name, tried in self.tried.values.items() if tried.solved}

    def to_repeat(self) -> list[tuple[str, Card]]:
        """The player's mistakes and failed puzzles that are not yet learnt, the soonest first."""
        known = self.puzzles.by_id
        cards = [(name, tried.card) for name, tried in self.tried.values.items() if name in known]
        cards += [(name, mistake.card) for name, mistake in self.mistakes.values.items()]
        waiting, moment = (each for each in cards if each[1].due), now()
        return sorted(waiting, key=lambda each: (each[1].days_left(moment), each[1].due))

    def due(self) -> list[str]:
        moment = now()
        return [name for name, card in self.to_repeat() if card.is_due(moment)]

    async def find(self, name: str) -> Puzzle | None:
        """A puzzle of the set or a mistake. A mistake that cannot be played is set aside."""
        if name in self.mistakes.values and (mistake := await self.mistakes.get(name)):
            return Puzzle(name, mistake.fen, mistake.line, variant=mistake.variant.name)
        listed = self.puzzles.by_id.get(name)
        return await self.puzzles.open(listed) if listed else None

    def pool(self, series: str) -> list[ListedPuzzle]:
        if series in OTHER_VARIANTS:
            return self.puzzles.of_variant(series)
        return self.puzzles.of_theme(series) if series in THEMES else self.puzzles.russian

    async def next_in(self, series: str, current: str = "") -> Puzzle | None:
        """None once the series has nothing more to give."""
        if series == MISTAKES:
            for name in self.due():
                if name != current and (puzzle := await self.find(name)):
                    return puzzle
            return None
        listed = self._in_streak(current) if series == STREAK else self._choose(series, current)
        return await self.puzzles.open(listed) if listed else None

    async def next_in_race(self) -> Puzzle:
        """Solved puzzles are not avoided, or each race would be harder than the one before."""
        race = self.race or RaceState()
        if not (listed := self._unspoilt(race.current)):
            on_path = (puzzle.id for puzzle in self.puzzles.path)
            seen = {*race.solved, *race.missed, *self.day_log.shown, *on_path}
            rating = _RACE_START + _RACE_STEP * len(race.solved)
            rating += self._random.randint(-_RACE_SPREAD, _RACE_SPREAD)
            others = [puzzle for puzzle in self.puzzles.russian if puzzle.id not in seen]
            listed = nearest(others, rating, (), (), self._random)
        return await self.puzzles.open(listed)

    def _in_streak(self, previous: str) -> ListedPuzzle | None:
        streak = self._open_streak.values.get(progress.OWN, OpenStreak())
        if listed := self._unspoilt(streak.current) or self._choose(STREAK, previous):
            self._open_streak.update(progress.OWN, replace(streak, current=listed.id))
        return listed

    def _unspoilt(self, name: str) -> ListedPuzzle | None:
        """That puzzle, unless its solution has been shown today."""
        return None if name in self.day_log.shown else self.puzzles.by_id.get(name)

    def _choose(self, series: str, current: str) -> ListedPuzzle | None:
        if series == RACE:
            left = (self.puzzles.by_id.get(name) for name in self.misses_left if name != current)
            return next(filter(None, left), None)
        if series == DAILY:
            return None if current else self.puzzles.daily(today())
        rating, log = self.standing.rating, self.day_log
        if series == TODAY and len(log.solved) >= PUZZLES_A_DAY:
            return None
        if series == PATH or (series == TODAY and rating < _PATH_RATING):
            on_path = self.next_on_path(current)
            if series == PATH or (on_path and on_path.id not in log.shown):
                return on_path
        seen = {current, *self.run, *log.shown}
        others = [puzzle for puzzle in self.pool(series) if puzzle.id not in seen]
        if not others:
            return None
        if series == STREAK:
            rating = _STREAK_START + _STREAK_STEP * len(self.run)
        elif self.difficulty == "hardest":
            others = [puzzle for puzzle in others if puzzle.rating >= _HARDEST] or others
            rating = max(rating, _HARDEST)
        else:
            rating += _OFFSETS[self.difficulty]
        return nearest(others, rating, self.tried.values, self.solved, self._random)

    def next_on_path(self, current: str = "") -> ListedPuzzle | None:
        """A failed puzzle waits among the mistakes, and comes again after the untried ones."""
        path, solved = self.puzzles.path, self.solved
        names = [puzzle.id for puzzle in path]
        onward = names.index(current) + 1 if current in names else 0
        if solved.issuperset(names):
            return None
        left = [p for p in (*path[onward:], *path[:onward]) if p.id not in solved]
        new = [] if current else [p for p in left if p.id not in self.tried.values]
        return (new or left)[0]
