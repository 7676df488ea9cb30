"""An online tournament's two links: one to join it, and one that only shows it."""

from __future__ import annotations

import hmac
from dataclasses import replace

from shashki.app.routes import AppRoute
from shashki.channel.keys import ChannelCrypto, fingerprint
from shashki.channel.links import ChannelLink
from shashki.channel.slots import SECRET_BYTES, new_secret
from shashki.club.steps import RulesSet
from shashki.club.tournament import LONGEST_ENTRANT, TournamentRules
from shashki.links.codec import DamagedLinkError, decode, encode
from shashki.store.core.store import Store
from shashki.store.records.classes import short_id
from shashki.store.records.online_tournaments import PARTICIPATIONS, Participation
from shashki.store.records.tournaments import TOURNAMENTS, TournamentLog
from shashki.typed_text import clean_line

_USES = {AppRoute.ENTER_TOURNAMENT: "tournament entry", AppRoute.FOLLOW_TOURNAMENT: "tournament"}


def derived_secret(secret: str, use: str) -> str:
    """It does not lead back to `secret`."""
    return encode(hmac.digest(decode(secret), f"shashki {use}".encode(), "sha256")[:SECRET_BYTES])


def tournament_address(route: AppRoute, own: Participation, title: str) -> str:
    secret = own.entry_secret if route is AppRoute.ENTER_TOURNAMENT else None
    return route.address(ChannelLink(secret or own.secret, own.owner, title).code(_USES[route]))


def read_tournament_link(route: AppRoute, code: str) -> ChannelLink:
    """Raises `DamagedLinkError` or `NewerLinkError`."""
    if not (link := ChannelLink.read(_USES[route], code)).owner:
        raise DamagedLinkError("no organiser")
    return link


async def organise(store: Store, crypto: ChannelCrypto, rules: TournamentRules) -> Participation:
    """Here and below, the tournaments and the participations must be loaded."""
    member, entry = await crypto.new_key(), new_secret()
    own = Participation(member, fingerprint(member.public), derived_secret(entry, "watch"), entry)
    return _keep(store, own, TournamentLog(own.key).adding(RulesSet(rules)))


async def follow(store: Store, crypto: ChannelCrypto, link: ChannelLink) -> Participation:
    own = Participation(await crypto.new_key(), link.owner, link.secret)
    return _keep(store, store[PARTICIPATIONS].values.get(own.key, own), _empty_log(link))


async def enter(store: Store, crypto: ChannelCrypto, link: ChannelLink, name: str) -> Participation:
    """One who has entered stays as they are. A watcher or the organiser keeps their key."""
    member = await crypto.new_key()
    own = store[PARTICIPATIONS].values.get(short_id(link.owner))
    if not (own and own.name):
        name, member = clean_line(name, LONGEST_ENTRANT), own.member if own else member
        secret = derived_secret(link.secret, "watch")
        if own and own.organises:
            own = replace(own, name=name)
        else:
            own = Participation(member, link.owner, secret, link.secret, name)
    return _keep(store, own, _empty_log(link))


def _empty_log(link: ChannelLink) -> TournamentLog:
    """It has the link's title, in a step that comes before any of the organiser's."""
    return TournamentLog(
        short_id(link.owner), steps={"0" * 10: RulesSet(TournamentRules(link.title))}
    )


def _keep(store: Store, own: Participation, log: TournamentLog) -> Participation:
    store[PARTICIPATIONS].update(own.key, own)
    store[TOURNAMENTS].update(own.key, store[TOURNAMENTS].values.get(own.key, log))
    return own
