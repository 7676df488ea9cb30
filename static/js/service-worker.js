// Caches the whole site. A new version is installed beside the old one and takes over only when
// it is complete, and only when the player says so or every tab has been closed.
import { precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { NetworkFirst } from "workbox-strategies";

const CONFIG = new URL("config.json", registration.scope).href;
const config = new NetworkFirst({
  cacheName: "shashki-config",
  networkTimeoutSeconds: 3,
  fetchOptions: { cache: "no-cache" },
});

// Messengers add their own parameters to a link.
precacheAndRoute(PRECACHE, { ignoreURLParametersMatching: [/.*/] });
registerRoute(({ url }) => url.href === CONFIG, config);

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// Another tab may be in mid-game, and would lose the files of the version that it runs.
async function applyIfAlone(asker) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(registration.scope)).length > 1) {
    asker.postMessage("crowded");
  } else await skipWaiting();
}

addEventListener("message", (event) => {
  if (event.data === "apply") event.waitUntil(applyIfAlone(event.source));
});
