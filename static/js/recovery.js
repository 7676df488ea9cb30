// What a page does about a start that has failed. The player's data is never touched.
function findServiceWorker() {
  try {
    return navigator.serviceWorker;
  } catch {
    // There is none where storage is refused, and the app still works online.
  }
}

export const serviceWorker = findServiceWorker();

// Has the damaged cached files replaced, and a newer version take over. Calls `changed` after either.
export async function recover(changed) {
  if (!serviceWorker?.controller) return;
  serviceWorker.oncontrollerchange = changed;
  serviceWorker.onmessage = ({ data }) => data === "repaired" && changed();
  serviceWorker.controller.postMessage("repair");
  const registration = await serviceWorker.ready;
  // Offline, a version that was downloaded earlier may still be waiting.
  await registration.update().catch(() => {});
  (registration.installing ?? registration.waiting)?.postMessage("take over");
}
