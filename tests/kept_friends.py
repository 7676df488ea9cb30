"""Two simulated tabs that have kept each other as friends, and what they do."""

from shashki.room.acts import Verb
from shashki.room.terms import Terms
from shashki.rules import RUSSIAN, Draws
from shashki.store.records.friends import Finish


def who(tab):
    [name] = tab.book.friends
    return name


def score(tab):
    return [*map(tab.book.friends[who(tab)].count, (Finish.WON, Finish.DRAWN, Finish.LOST))]


async def drop_in(web, *tabs):
    """Each in turn opens Play for a moment."""
    for tab in tabs:
        await tab.book.load()
        tab.book.post.attend(list(tab.book.friends), lambda: False)
        await web.run(2)


async def kept(web):
    """The inviter has won a game, and each has kept the other."""
    tabs = await web.friends()
    await web.play("c3-d4")
    web.guest.room.act(Verb.RESIGN)
    await web.run()
    for tab, name in zip(tabs, ("Grandson", "Grandfather"), strict=True):
        await tab.book.keep(tab.room.session.seat, name)
        tab.close()
    await drop_in(web, *tabs, *tabs)
    return tabs


async def invite(web, tab, terms=None):
    address = await tab.book.invite(who(tab), RUSSIAN, Draws.OFFICIAL, terms or Terms())
    await web.run(2)
    return address


async def rematch(web, inviter, guest):
    """The inviter wins."""
    await inviter.open(await invite(web, inviter))
    await drop_in(web, guest)
    await guest.open(await guest.book.accept(who(guest)))
    web.inviter, web.guest = inviter, guest
    await web.play("a3-b4")
    guest.room.act(Verb.RESIGN)
    await drop_in(web, inviter)
