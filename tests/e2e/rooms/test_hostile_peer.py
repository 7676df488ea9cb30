"""Lies sent with real keys through the real relay."""

import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from shashki.app.rooms import links
from shashki.room import messages
from shashki.room.log import Log, LogEntry
from shashki.room.record import visit_room
from shashki.room.seat import Seat
from shashki.room.state import Act, Role, Verb
from tools.rooms.friends import expect_state
from tools.rooms.stand_ins import run

ENTER = """async ([script, room, key, options]) => {
  const rooms = await import(script);
  const pair = (await rooms.findPair(room)) ?? (await rooms.makePair());
  window.keys = await rooms.bindPair(pair, key);
  await new Promise((opened) => {
    window.wire = rooms.connect(JSON.stringify(options), opened);
    wire.openRelay(options.relays[0]);
  });
  return pair.public;
}"""


class Liar:
    """A bare page with the app's own glue. In a player's browser it has that player's keys."""

    def __init__(self, friends, device):
        self.invitation = invitation = links.read(friends.link)[0]
        site = json.loads(friends.inviter.page.text_content("#site"))
        self.page = friends.tab(device).page
        self.page.goto(friends.site + "config.json")
        options = json.loads(self.page.inner_text("pre")) | {"topic": invitation.topic}
        script = friends.site + site["bundles"]["rooms"]["script"]
        self.public = self.page.evaluate(ENTER, [script, invitation.room, invitation.key, options])
        self.sessions = 0

    async def sign(self, statement):
        return self.page.evaluate("(statement) => keys.sign(statement)", statement)

    async def seal(self, text, peer):
        return self.page.evaluate("(both) => keys.seal(...both)", [text, peer])

    def send(self, *frames):
        for frame in frames:
            self.page.evaluate("(frame) => wire.send('relay', frame)", frame)

    def claim(self, record):
        """Send what an honest app would, if this were its record."""
        self.sessions += 1
        self.send(*run(Seat(record, self, f"lie{self.sessions}").greet()).frames)

    def entry(self, log, by, move):
        act = Act(Verb.MOVE, move)
        return LogEntry(by, act, run(self.sign(log.statement(by, act))))


def test_lies_change_nothing_and_crash_nothing(make_friends):
    markup = "<img src=x onerror=a()>"
    friends = make_friends()
    friends.invite()
    friends.join(friends.device(markup))
    inviter, guest = friends.inviter, friends.guest
    expect(inviter.page.locator(".far .name")).to_have_text(markup)
    friends.play("c3-d4", "f6-g5")
    as_inviter, as_guest = friends.record(inviter), friends.record(guest)
    false_guest, false_inviter = (Liar(friends, tab.page.context) for tab in (guest, inviter))
    third = Liar(friends, friends.device())
    for tab in (inviter, guest):
        tab.page.evaluate("""() => new MutationObserver(() => {
          window.disputed ||= Boolean(document.querySelector("[data-room=disputed]"));
        }).observe(document.body, { subtree: true, attributes: true })""")

    def expect_refusal(tab):
        tab.page.wait_for_function("() => window.disputed")
        friends.expect_both("direct")
        tab.page.evaluate("window.disputed = false")
        friends.expect_agreement()

    out_of_turn = false_guest.entry(as_guest.log, Role.GUEST, "b2-c3")
    false_guest.claim(replace(as_guest, proposal=out_of_turn))
    expect_refusal(inviter)

    rewritten = Log.of(third.invitation, as_inviter.log.entries[:2])
    rewritten = rewritten.extended(false_inviter.entry(rewritten, Role.INVITER, "a3-b4"))
    false_inviter.claim(replace(as_inviter, log=rewritten, accepted=2))
    expect_refusal(guest)

    friends.play("b2-c3")
    as_guest = friends.record(guest)
    illegal = false_guest.entry(as_guest.log, Role.GUEST, "g5-a1")
    false_guest.claim(replace(as_guest, proposal=illegal))
    expect_refusal(inviter)

    third.claim(replace(as_guest, proposal=third.entry(as_guest.log, Role.GUEST, "h6-g7")))
    third.claim(replace(as_guest, proposal=third.entry(as_guest.log, Role.GUEST, "g5-f4")))
    third.claim(visit_room(third.invitation))
    third.send("", "p", "r!!", "{}", "r" + "A" * messages.MAX_FRAME * 3)
    for text in ("{", "[" * 5000, messages.write(messages.Knock("A", "", "", ""))):
        third.send("r" + run(third.seal(text, None)))
        false_guest.send("p" + run(false_guest.seal(text, as_guest.inviter)))
    # The same tools make a true move, which arrives after all the lies.
    true_move = false_guest.entry(as_guest.log, Role.GUEST, "g5-h4")
    false_guest.claim(replace(as_guest, proposal=true_move))
    friends.game.push(next(m for m in friends.game.position.legal_moves if str(m) == "g5-h4"))
    friends.expect_agreement()
    assert len(friends.record(inviter).log) == len(as_guest.log) + 1
    assert inviter.open("#/").page.locator("main img").count() == 0
    expect(inviter.page.locator("main")).to_contain_text(markup)


def test_other_versions_of_the_app_are_named(make_friends):
    friends = make_friends()
    friends.invite()
    expect_state(friends.inviter, "waiting")
    other = Liar(friends, friends.device())
    for version, sentence in ((0, "too old"), (2, "newer app")):
        other.send("r" + run(other.seal(json.dumps({"v": version}), None)))
        expect(friends.inviter.status).to_contain_text(re.compile(sentence))
