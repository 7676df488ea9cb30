// The page's side of the service worker.
const [FIRST_PAUSE, LONGEST_PAUSE] = [5_000, 300_000];
let registration, noteCached;

export const whenCached = new Promise((resolve) => (noteCached = resolve));

// Calls `changed("offline")` once everything is cached, `changed("update")` when a new version
// waits, and `changed("crowded")` when another open tab keeps it from being applied.
export function watchOffline(changed) {
  let serviceWorker;
  try {
    ({ serviceWorker } = navigator);
    serviceWorker.onmessage = ({ data }) => changed(data);
  } catch {
    // Without a service worker (plain HTTP, a messenger on iOS) the app still works online.
    return;
  }
  let [pause, timer, isCached] = [FIRST_PAUSE];

  function tryLater() {
    clearTimeout(timer);
    timer = setTimeout(install, pause);
    pause = Math.min(2 * pause, LONGEST_PAUSE);
  }

  function report() {
    if (!isCached && (serviceWorker.controller || registration?.active?.state === "activated")) {
      isCached = true;
      noteCached();
      changed("offline");
    }
    if (registration?.waiting && registration.active) changed("update");
  }

  const stateChanged = ({ target }) => (target.state === "redundant" ? tryLater() : report());

  function follow() {
    registration.installing?.addEventListener("statechange", stateChanged);
  }

  // A first install that fails takes its registration with it, so each attempt registers anew.
  async function install() {
    clearTimeout(timer);
    try {
      const isRepeat = Boolean(registration?.active);
      registration = await serviceWorker.register("sw.js");
      registration.onupdatefound = follow;
      follow();
      if (isRepeat) await registration.update();
      else report();
    } catch {
      tryLater();
    }
  }

  addEventListener("online", install);
  document.addEventListener("visibilitychange", () => document.hidden || install());
  install();
}

export function applyUpdate() {
  const { waiting } = registration;
  if (!waiting) return location.reload();
  waiting.onstatechange = () => waiting.state === "activated" && location.reload();
  waiting.postMessage("apply");
}
