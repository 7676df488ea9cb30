"""Two friends keep one score, across backups and claims that are undone."""

import pytest

from kept_friends import drop_in, invite, kept, rematch, score, who
from room_tabs import Tab
from shashki.clock import Clock
from shashki.room.acts import Role, Verb
from shashki.room.terms import Terms
from shashki.store.records.friends import FRIENDS, Finish


def events(web):
    return sum(len(relay.taken) for relay in web.relays.values())


@pytest.mark.parametrize("forgets", [False, True])
async def test_older_backup_gets_the_later_results_from_the_friend(web, forgets):
    lost, friend = await kept(web)
    backup, restored = await lost.backup(), Tab(web)
    await rematch(web, friend, lost)
    await rematch(web, lost, friend)
    await drop_in(web, lost, friend)
    for tab in (lost, friend):
        tab.close()
    await restored.restore(backup)
    if forgets:
        for relay in web.relays.values():
            relay.stored.clear()
        await drop_in(web, restored, friend)
    await drop_in(web, restored)
    assert (score(restored), score(friend)) == ([2, 0, 1], [1, 0, 2])

    # Two browsers that know the same games by different accounts do not post in turn.
    for tab in (lost, restored, friend):
        tab.book.post.attend([who(tab)], lambda: True)
    await web.run(30, 1)
    before = events(web)
    await web.run(120, 2)
    assert events(web) == before


async def test_backup_from_the_middle_of_a_game_learns_how_it_ended(web):
    lost, friend = await web.friends()
    await web.play("c3-d4")
    for tab in (lost, friend):
        await tab.book.keep(tab.room.session.seat, "Friend")
    backup, restored = await lost.backup(), Tab(web)
    friend.room.act(Verb.RESIGN)
    await drop_in(web, lost, friend)
    await restored.restore(backup)
    await drop_in(web, restored)
    assert score(restored) == [1, 0, 0]


async def test_friends_word_does_not_change_a_result_that_was_seen(web):
    first, second = await kept(web)
    record = second.book.friends[who(second)]
    won = record.with_results(dict.fromkeys(record.results, Finish.WON), 5_000)
    second.store[FRIENDS].update(who(second), won)
    await drop_in(web, second, first)
    assert (score(first), score(second)) == ([1, 0, 0], [1, 0, 0])


@pytest.mark.parametrize("claimer_stays", [True, False])
async def test_win_on_time_that_a_late_move_undoes_leaves_both_scores(web, claimer_stays):
    first, second = await kept(web)
    await first.open(await invite(web, first, Terms(Role.INVITER, Clock(8, 0))))
    await drop_in(web, second)
    await second.open(await second.book.accept(who(second)))
    await web.play("c3-d4")
    second.transport.online = False
    second.move("f6-g5")
    await web.run(12)
    first.room.act(Verb.CLAIM)
    await web.run(1)
    await drop_in(web, first)
    assert score(first) == [2, 0, 0]
    if not claimer_stays:
        first.close()
    second.transport.online = True
    second.rooms.network_changed()
    await drop_in(web, second)
    await web.run(15)
    await drop_in(web, second)
    assert second.room.record.friend_log.entries[-1].act.verb is Verb.CLAIM
    assert (score(first), score(second)) == ([1 if claimer_stays else 2, 0, 0], [0, 0, 1])
