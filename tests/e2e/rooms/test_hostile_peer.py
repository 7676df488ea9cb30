"""Lies sent with real keys through the real relay."""

import json
import time
from dataclasses import astuple, replace

from playwright.sync_api import expect

from shashki.app.rooms import links
from shashki.links.codec import decode
from shashki.net.mailbox import LIVE_KIND
from shashki.room import messages
from shashki.room.acts import Act, Verb
from shashki.room.seat import Seat
from shashki.store.records.rooms import SEAT_KEYS
from tools.rooms.friends import expect_state
from tools.rooms.stand_ins import run

ENTER = """async ([scripts, stored, roomKey]) => {
  const rooms = await import(scripts[0]);
  const [publicKey, ...secrets] = stored ?? (await rooms.newKey());
  window.net = await import(scripts[1]);
  window.keys = await rooms.bindPair(await rooms.importPair(...secrets), roomKey);
  return publicKey;
}"""
PUBLISH = """([relay, secret, event]) => new Promise((done) => {
  const socket = net.connect(relay, (what) => {
    if (what === "opened") socket.send(`["EVENT",${net.sign(Uint8Array.from(secret), event)}]`);
    else done(socket.close());
  });
})"""


class Liar:
    """A bare page with the app's own glue. It has the keys of the player in `tab`, if any."""

    def __init__(self, friends, tab=None):
        self.invitation = invitation = links.read(friends.link).invitation
        site = json.loads(friends.inviter.page.text_content("#site"))
        self.page = friends.tab().page
        self.page.goto(friends.site + "config.json")
        [self.relay] = json.loads(self.page.inner_text("pre"))["relays"]
        scripts = [friends.site + site["bundles"][name]["script"] for name in ("rooms", "net")]
        key = tab and SEAT_KEYS.read("", tab.records()[SEAT_KEYS.prefix + invitation.room])
        self.public = self.page.evaluate(ENTER, [scripts, key and astuple(key), invitation.key])

    async def sign(self, statement):
        return self.page.evaluate("(statement) => keys.sign(statement)", statement)

    async def seal(self, text, peer):
        return self.page.evaluate("(both) => keys.seal(...both)", [text, peer])

    def send(self, *frames):
        for frame in frames:
            event = {
                "kind": LIVE_KIND,
                "created_at": int(time.time()),
                "tags": [],
                "content": frame,
            }
            self.page.evaluate(
                PUBLISH, [self.relay, list(decode(self.invitation.lobby)), json.dumps(event)]
            )

    def claim(self, record, *moves):
        """Send what an honest app would, if this were its record with these moves made."""
        for move in moves:
            history = record.history.with_act(record.role, Act(Verb.MOVE, move))
            record = replace(record, history=history)
        seat = Seat(record, self)
        self.send(run(seat.frame(seat.mail()[0], None)))
        return record


def test_lies_change_nothing_and_crash_nothing(on_request, make_friends):
    markup = "<img src=x onerror=a()>"
    friends = make_friends()
    friends.invite()
    friends.join(friends.device(markup))
    inviter, guest = friends.inviter, friends.guest
    expect(inviter.page.locator(".far .name")).to_have_text(markup)
    friends.play("c3-d4")
    earlier = friends.record(guest)
    friends.play("f6-g5", "b2-c3")
    as_guest = friends.record(guest)
    false_guest, third = Liar(friends, guest), Liar(friends)
    guest.page.close()

    false_guest.claim(earlier, "b6-a5")
    expect_state(inviter, "disputed")
    third.claim(as_guest, "g5-f4")
    third.send("", "p", "r!!", "{}", "r" + "A" * messages.MAX_FRAME * 3)
    for text in ("{", "[" * 5000, messages.write(messages.JoinRequest("A", "\ud800"))):
        third.send("r" + run(third.seal(text, None)))
        false_guest.send("p" + run(false_guest.seal(text, as_guest.friend)))
    # The same tools make a true move, which arrives after all the lies.
    false_guest.claim(as_guest, "g5-a1", "g5-h4", "h6-g5")
    friends.note("g5-h4")
    inviter.expect_position(friends.game.position)
    expect(inviter.status).to_contain_text("Your move")
    assert friends.record(inviter).state.round.game.moves == friends.game.moves

    third.send("r" + run(third.seal(json.dumps({"v": 3}), None)))
    expect(inviter.status).to_contain_text("newer app")
    assert inviter.open("#/").page.locator("main img").count() == 0
    expect(inviter.page.locator("main")).to_contain_text(markup)
