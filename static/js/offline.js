// The page's side of the service worker.
import { serviceWorker } from "./recovery.js";

const [FIRST_PAUSE, LONGEST_PAUSE] = [5_000, 300_000];
let registration, noteCached;

export const whenCached = new Promise((resolve) => (noteCached = resolve));

// Calls `changed("offline")` once everything is cached, `changed("update")` when a new version
// waits, and `changed("crowded")` when another open tab keeps it from being applied.
export function watchOffline(changed) {
  if (!serviceWorker) return;
  let [pause, timer, isCached, wasControlled] = [FIRST_PAUSE, 0, false, serviceWorker.controller];

  serviceWorker.onmessage = ({ data }) => {
    if (data === "incomplete") return tryLater();
    if (data === "offline") noteCached((isCached = true));
    changed(data);
  };
  // A tab that could not start has made a newer version take over.
  serviceWorker.oncontrollerchange = () => {
    if (wasControlled) changed("update");
    wasControlled = true;
  };

  function tryLater() {
    clearTimeout(timer);
    timer = setTimeout(install, pause);
    pause = Math.min(2 * pause, LONGEST_PAUSE);
  }

  function report() {
    if (!isCached && registration.active?.state === "activated") registration.active.postMessage("fill");
    if (registration.waiting && registration.active) changed("update");
  }

  const stateChanged = ({ target }) => (target.state === "redundant" ? tryLater() : report());

  function follow() {
    (registration.installing ?? registration.active)?.addEventListener("statechange", stateChanged);
  }

  // A first install that fails takes its registration with it, so each attempt registers anew.
  async function install() {
    clearTimeout(timer);
    try {
      const isRepeat = Boolean(registration?.active);
      registration = await serviceWorker.register("sw.js");
      registration.onupdatefound = follow;
      follow();
      if (!isRepeat || !isCached) report();
      if (isRepeat) await registration.update();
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
