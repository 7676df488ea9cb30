"""Search, the explorer and collections, against plain counts over the games."""

from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

import pytest

from players import played
from shashki.app.library.ballot_table import draw_from
from shashki.app.library.removal import Removal
from shashki.notation import PdnGame, read_pdn, write_pdn
from shashki.rules import Color, Game, Position
from shashki.store.catalogue import catalogue as catalogue_module
from shashki.store.catalogue.queries import (
    Results,
    collection_sizes,
    explore,
    players_like,
    results_by_opening,
    to_move_in,
    usual_variant,
)
from shashki.store.catalogue.selection import GameFilter
from shashki.store.core.backend import Trouble
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.games.record import Mode

BROTHERS = """\
[White "Блиндер Б."][Black "Ким"][Date "1950.06.12"][Event "Группа А"] 1. cd4 ba5 2. dc5 1-0
[White "Блиндер С."][Black "Миротин Б."][Date "2021.01.05"] 1. ab4 1/2-1/2
[White "Орлов"][Black "Б. Блиндер"][Date "1951"] 1. gh4 ba5 0-1
"""


@pytest.fixture(autouse=True)
def _small_shards(monkeypatch):
    monkeypatch.setattr(catalogue_module, "SHARD_SIZE", 7)


def random_games(random, count):
    """So alike that they often transpose."""
    texts = []
    for _ in range(count):
        game = Game()
        for _ in range(random.randint(1, 8)):
            game.push(random.choice(game.position.legal_moves[-3:]))
        tags = {side: random.choice(["Ким", "Ли", "Орлов"]) for side in ("White", "Black")}
        tags |= {
            "Date": str(random.randint(1950, 1953)),
            "Result": random.choice(["1-0", "0-1", "1-1", "*"]),
        }
        texts.append(write_pdn(PdnGame.from_game(game, tags)))
    return "\n".join(texts)


def plain_count(games):
    """For each position, each move's results, from pairs of a `Game` and its result."""
    counts = defaultdict(lambda: defaultdict(Results))
    for game, result in games:
        for position, move in set(zip(game.positions, game.moves, strict=False)):
            counts[position][move].add(result)
    return counts


async def explored(tab, position, wanted=None):
    await tab.listing.catalogue.catch_up()
    wanted = to_move_in(wanted or GameFilter(), position)
    return await explore(tab.listing.catalogue, position, wanted, 1000)


async def assert_counts_are_plain(tab):
    games = [await tab.game(row.id) for row in await tab.listed()]
    counts = plain_count((each.game, each.result) for each in games)
    for position in {Position.start(), *list(counts)[:25]}:
        found = await explored(tab, position)
        assert found.moves == counts[position]
        assert found.games.ids == [g.id for g in games if position in g.game.positions[:-1]]


@pytest.mark.parametrize(
    ("text", "fields", "whites"),
    [
        ("Блиндер Б.", {}, ["Блиндер Б.", "Орлов"]),
        ("б.блиндер", {}, ["Блиндер Б.", "Орлов"]),
        ("Блиндер С. — Миротин Б.", {}, ["Блиндер С."]),
        ("блин", {"result": "0-1"}, ["Орлов"]),
        ("1–0", {}, ["Блиндер Б."]),
        ("½–½", {}, ["Блиндер С."]),
        ("0-2", {}, ["Орлов"]),
        ("12.06.1950", {}, ["Блиндер Б."]),
        ("2021-01", {}, ["Блиндер С."]),
        ("группа а", {}, ["Блиндер Б."]),
        ("petrov", {}, ["Орлов"]),
        ("", {"opening": "kol"}, ["Блиндер Б."]),
        ("", {"player": "Блиндер Б.", "side": "black"}, ["Орлов"]),
        ("", {"player": "Блин"}, []),
        ("", {"first_year": 1951, "last_year": 2020}, ["Орлов"]),
        ("", {"event": "ГРУППА"}, ["Блиндер Б."]),
    ],
)
async def test_search(here, text, fields, whites):
    await here.take(BROTHERS)
    assert [row.white for row in await here.listed(search=text, **fields)] == whites
    assert here.listing.count == len(whites)


async def test_a_players_openings_and_namesakes(here):
    await here.take(BROTHERS)
    catalogue = here.listing.catalogue
    wanted = GameFilter(player="Блиндер", side="white")
    expected = {"kol": Results(1, white=1), "a3-b4": Results(1, draws=1)}
    assert results_by_opening(catalogue, wanted) == expected
    assert dict(players_like(catalogue, "блиндер б", 5)) == {"Блиндер Б.": 1, "Б. Блиндер": 1}


async def test_the_explorer_counts_a_championship_as_a_plain_count_does(here, reference_data):
    await here.take(data := (reference_data / "pdn/ussr-1950.utf8.pdn").read_bytes())
    counts = plain_count((each.game(), each.result) for each in read_pdn(data))
    for position in [position for position, moves in counts.items() if len(moves) > 1]:
        assert (await explored(here, position)).moves == counts[position]


async def test_filters_keep_the_games_where_the_player_is_to_move(here):
    await here.take(text := random_games(Random(0), 60))
    for position in plain_count((each.game(), "*") for each in list(read_pdn(text))[:3]):
        tag = position.turn.value.capitalize()
        kept = [g for g in read_pdn(text) if g.tags[tag] == "Ким" and g.tags["Date"] > "1950"]
        found = await explored(here, position, GameFilter(player="ким", first_year=1951))
        assert found.moves == plain_count((each.game(), each.result) for each in kept)[position]


async def test_own_games_count_and_an_analysis_does_not(here):
    await here.keep(played("1. cd4", player=Color.WHITE))
    await here.keep(played("1. ab4", player=Color.BLACK))
    await here.keep(played("1. gh4", Mode.ANALYSED))
    for wanted, moves in ((None, ["a3-b4", "c3-d4"]), (GameFilter(mine=True), ["c3-d4"])):
        assert list(map(str, (await explored(here, Position.start(), wanted)).moves)) == moves


@pytest.mark.parametrize("seed", range(15))
async def test_it_stays_true_through_changes_in_two_tabs_full_storage_and_damage(here, seed):
    random, tabs = Random(seed), [here, here.another()]
    for step in range(14):
        tab, chance = random.choice(tabs), random.random()
        ids = [row.id for row in await tab.listed()]
        if chance < 0.3:
            await tab.take(random_games(random, random.randint(1, 12)))
        elif chance < 0.5:
            here.profile.trouble = random.choice([None, Trouble.FULL])
            await tab.listing.delete(random.sample(ids, len(ids) // 3))
            await assert_counts_are_plain(tab)
            here.profile.trouble = None
        elif chance < 0.6:
            await tab.listing.undo()
        elif chance < 0.8:
            before = await tab.game("own")
            longer = played(random_games(random, 1), id="own", created=step)
            await tab.keep(replace(longer, updated=2**43 + step), before)
        elif keys := sorted(
            key for key in here.texts if "catalogue/" in key and "stale" not in key
        ):
            here.texts[random.choice(keys)] = random.choice(["", "{", '{"version":9}', "eAED"])
            tabs[1] = here.another()
        await assert_counts_are_plain(random.choice(tabs))


async def test_a_note_on_a_game_leaves_the_catalogue_alone(here):
    await here.take(BROTHERS)
    analysis = await here.analyse(game=(await here.listed())[0].id)
    analysis.comment("Кол")
    await here.store.settled()
    assert not [key for key in here.texts if "stale" in key]


async def test_each_file_is_a_collection_and_removing_one_leaves_the_other_whole(here):
    first, second, third = BROTHERS.splitlines(keepends=True)
    await here.take(first + second)
    await here.take(second + third)
    await here.take(first + second)
    titles = {each.title: name for name, each in here.store[COLLECTIONS].values.items()}
    assert titles.keys() == {"0", "0 (2)"}
    assert collection_sizes(here.listing.catalogue) == Counter(dict.fromkeys(titles.values(), 2))
    ids = here.listing.matches(GameFilter(collection=titles["0"]))
    work = await here.run(Removal(here.store, ids, titles["0"]))
    assert (work.removed, work.elsewhere) == (1, 1)
    assert collection_sizes(here.listing.catalogue) == {titles["0 (2)"]: 2}
    assert list(here.store[COLLECTIONS].values) == [titles["0 (2)"]]


async def test_a_ballot_is_drawn_from_a_table_of_lines_or_of_positions(here):
    await here.take("1. ab4 ba5 2. ba3\n1. cd4 fg5\n", "W:Wa1,c3:Bh8\nB:Wa1,e3:Bh8\n")
    drawn = [
        {(await draw_from(here.store, name, Random(seed))).position for seed in range(12)}
        for name in here.store[COLLECTIONS].values
    ]
    assert list(map(len, drawn)) == [2, 2]


async def test_a_players_usual_variant(here):
    await here.take('[White "Ким"] 1. 32-28 *\n' * 2 + '[White "Ким"] 1. cd4 *\n' + BROTHERS * 2)
    catalogue = catalogue_module.catalogue_of(here.store)
    await catalogue.catch_up()
    assert usual_variant(catalogue, GameFilter(player="Ким", side="white")) == "international"
    assert usual_variant(catalogue, GameFilter(player="nobody")) == "russian"
