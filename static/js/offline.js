// The page's side of the service worker.
let registration;

// Calls `changed("offline")` once everything is cached, `changed("update")` when a new version
// waits, and `changed("crowded")` when another open tab keeps it from being applied.
export async function watchOffline(changed) {
  try {
    const { serviceWorker } = navigator;
    serviceWorker.onmessage = ({ data }) => changed(data);
    registration = await serviceWorker.register("sw.js");
    const check = () => registration.waiting && registration.active && changed("update");
    const follow = () => registration.installing?.addEventListener("statechange", check);
    registration.addEventListener("updatefound", follow);
    follow();
    check();
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) registration.update().catch(() => {});
    });
    if (!serviceWorker.controller && !registration.active) {
      await new Promise((claimed) => serviceWorker.addEventListener("controllerchange", claimed));
    }
    changed("offline");
  } catch {
    // Without a service worker (plain HTTP, storage refused) the app still works online.
  }
}

export function applyUpdate() {
  const { waiting } = registration;
  if (!waiting) return location.reload();
  waiting.onstatechange = () => waiting.state === "activated" && location.reload();
  waiting.postMessage("apply");
}
