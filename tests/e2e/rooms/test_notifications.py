"""Chromium's own notifications. A headless page is never hidden, so the test says that it is."""

import pytest
from playwright.sync_api import expect

#: Android's constructor throws. Any other notification is noted once the browser has shown it.
HIDDEN = """(android) => {
  Object.defineProperty(document, "hidden", { value: true });
  window.shown = [];
  window.Notification = new Proxy(Notification, {
    construct(Real, parts) {
      if (android) throw new TypeError("Illegal constructor");
      const made = new Real(...parts);
      made.addEventListener("show", () => shown.push(made));
      return made;
    },
  });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
FROM_THE_WORKER = """async () => {
  const registration = await navigator.serviceWorker.ready;
  for (const end = Date.now() + 60_000; !shown.length && Date.now() < end; ) {
    await new Promise((next) => setTimeout(next, 100));
    window.shown = await registration.getNotifications();
  }
}"""


@pytest.mark.parametrize("android", [False, True])
def test_move_is_told_by_a_real_notification(on_request, make_friends, android):
    friends = make_friends()
    friends.invite()
    device = friends.device("Борис", service_workers="allow" if android else "block")
    device.grant_permissions(["notifications"])
    friends.join(device)
    guest = friends.guest.cached() if android else friends.guest
    room = guest.page.url
    expect(guest.open("#/").page.locator("a[href^='#/room/']")).to_be_visible()
    guest.page.evaluate(HIDDEN, android)
    friends.send(friends.inviter, "c3-d4")
    if android:
        guest.page.evaluate(FROM_THE_WORKER)
    guest.page.wait_for_function("() => shown.length")
    told = guest.page.evaluate("shown.map(({ title, body, data }) => [title, body, data.url])")
    assert told == [["Aigerim", "Your move", room]]
    if not android:
        guest.page.evaluate("shown[0].dispatchEvent(new Event('click'))")
        guest.expect_position(friends.game.position)
