"""The questions that the catalogue answers. Call `catch_up` first."""

from __future__ import annotations

import heapq
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import compress

from shashki.notation import Result
from shashki.rules import RUSSIAN, Move, Position
from shashki.store.catalogue.catalogue import Catalogue
from shashki.store.catalogue.facts import NUMBER_BITS, GameKind, bucket_of, move_key, position_hash
from shashki.store.catalogue.names import is_named, longest_word
from shashki.store.catalogue.selection import Describe, GameFilter, no_words, select
from shashki.store.catalogue.shard import RESULT_CODES, Shard
from shashki.store.core.pace import Pace

#: Shards, and the numbers of some games in each.
_Found = list[tuple[Shard, list[int]]]


@dataclass
class Results:
    """A game without a result counts only in `games`."""

    games: int = 0
    white: int = 0
    draws: int = 0
    black: int = 0

    def add(self, result: Result | str, count: int = 1) -> None:
        self.games += count
        self.white += count * (result == "1-0")
        self.draws += count * (result == "1/2-1/2")
        self.black += count * (result == "0-1")

    def join(self, other: Results) -> None:
        for name, count in vars(other).items():
            vars(self)[name] += count

    def add_codes(self, codes: bytes) -> None:
        for result, code in RESULT_CODES.items():
            self.add(result, codes.count(code))


@dataclass(frozen=True)
class Matches:
    count: int
    #: Of the newest.
    ids: list[str]


@dataclass(frozen=True)
class Exploration:
    #: The most played first.
    moves: dict[Move, Results]
    games: Matches


def by_popularity(moves: Iterable[tuple[Move, Results]]) -> dict[Move, Results]:
    played = [(move, results) for move, results in moves if results.games]
    return dict(sorted(played, key=lambda each: (-each[1].games, str(each[0]))))


def _newest(found: _Found, most: int | None) -> Matches:
    heads = [
        [(shard.orders[n], shard.ids[n]) for n in _by_order(shard, numbers)[:most]]
        for shard, numbers in _likeliest(found, most)
    ]
    ids = [name for _order, name in heapq.merge(*heads, reverse=True)]
    return Matches(sum(len(numbers) for _shard, numbers in found), ids[:most])


def _by_order(shard: Shard, numbers: list[int]) -> list[int]:
    return sorted(numbers, key=shard.orders.__getitem__, reverse=True)


def _likeliest(found: _Found, most: int | None) -> _Found:
    """Leaves out the shards whose newest game is older than `most` games of another."""
    found = [each for each in found if each[1]]
    full = [min(s.orders) for s, numbers in found if most is not None and len(numbers) >= most]
    floor = max(full, default=0)
    return [(shard, numbers) for shard, numbers in found if max(shard.orders) >= floor]


async def search(
    catalogue: Catalogue, wanted: GameFilter, describe: Describe = no_words, most: int | None = None
) -> Matches:
    found, pace = [], Pace()
    for shard in list(catalogue.shards):
        if mask := select(shard, wanted, describe):
            found.append((shard, list(shard.numbers(mask))))
        await pace.rest()
    return _newest(found, most)


async def explore(
    catalogue: Catalogue, position: Position, wanted: GameFilter, most: int
) -> Exploration:
    """The moves played in a position. A game that comes back to it counts once for each move."""
    hashed, found, pace = position_hash(position), [], Pace()
    keys = {move: move_key(hashed, move) for move in position.legal_moves}
    results = {move: Results() for move in keys}
    for shard, bucket in await catalogue.bucket(bucket_of(hashed)):
        runs = {move: _games_with(bucket, key) for move, key in keys.items()}
        if not any(runs.values()):
            continue
        mask = shard.results if wanted == GameFilter() else shard.results & select(shard, wanted)
        # Another tab may have added games to the bucket that this one has not heard of.
        codes = shard.bytes_of(mask).ljust(1 << NUMBER_BITS, b"\0")
        games: set[int] = set()
        for move, numbers in runs.items():
            if numbers:
                picked = bytes(map(codes.__getitem__, numbers))
                results[move].add_codes(picked)
                games.update(compress(numbers, picked))
        found.append((shard, list(games)))
        await pace.rest()
    return Exploration(by_popularity(results.items()), _newest(found, most))


def _games_with(bucket: array[int], key: int) -> array[int]:
    run = bucket[bisect_left(bucket, key) : bisect_left(bucket, key + (1 << NUMBER_BITS))]
    return array("H", run.tobytes())[::4]


def results_by_opening(catalogue: Catalogue, wanted: GameFilter) -> dict[str, Results]:
    """The most played first."""
    found = defaultdict[str, Results](Results)
    for shard in catalogue.shards:
        if mask := select(shard, wanted):
            for result in RESULT_CODES:
                having = shard.containing("kind", f",{result},")
                for opening, count in shard.count("opening", mask & having).items():
                    found[opening].add(result, count)
    return dict(sorted(found.items(), key=lambda each: (-each[1].games, each[0])))


def usual_variant(catalogue: Catalogue, wanted: GameFilter) -> str:
    """The name of the one that most of these games are of."""
    games = Counter({RUSSIAN.name: 0})
    for shard in catalogue.shards:
        for kind, count in shard.count("kind", select(shard, wanted)).items():
            games[GameKind.of(kind).variant] += count
    return games.most_common(1)[0][0]


def players_like(catalogue: Catalogue, text: str, most: int) -> list[tuple[str, int]]:
    """The names that a text may be the start of, with their numbers of games."""
    found, word = Counter[str](), longest_word(text)
    for shard in catalogue.shards if len(word) > 2 else ():
        for side in ("white", "black"):
            mask = shard.containing(side, word, lambda name: is_named(name, text, partly=True))
            if mask:
                found += shard.count(side, mask & shard.results)
    return found.most_common(most)


def collection_sizes(catalogue: Catalogue) -> Counter[str]:
    sizes = Counter[str]()
    for shard in catalogue.shards:
        for names, count in shard.count("collections", shard.results).items():
            sizes.update(dict.fromkeys(names.split(), count))
    return sizes


def to_move_in(wanted: GameFilter, position: Position) -> GameFilter:
    """Unless a colour is chosen, a player's moves are those made when it was their turn."""
    if wanted.side or not (wanted.mine or wanted.player.strip()):
        return wanted
    return replace(wanted, side="white" if position.raw[3] else "black")
