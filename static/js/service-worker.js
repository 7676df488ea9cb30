// Caches the site, but for its optional files. A new version is installed beside the old one. Once
// it is complete, it takes over when the player says so, when every tab has been closed, or when the
// old one cannot start.
import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { NetworkFirst } from "workbox-strategies";
import { OPTIONAL_CACHE, fetchFile } from "./fetching.js";

const CONFIG = new URL("config.json", registration.scope).href;
const config = new NetworkFirst({
  cacheName: "shashki-config",
  networkTimeoutSeconds: 3,
  fetchOptions: { cache: "no-cache" },
});

const precache = new PrecacheController({ plugins: [{ cachedResponseWillBeUsed: unlessDamaged }] });
const files = PRECACHE;
precache.addToCacheList(files);
const keyOf = (file) => precache.getCacheKeyForURL(file.url);
const openCache = () => caches.open(precache.strategy.cacheName);
// Messengers add their own parameters to a link.
registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/.*/] }));
registerRoute(({ url }) => url.href === CONFIG, config);

async function checksum(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return btoa(String.fromCharCode(...digest));
}

async function isSound(response, { type, sha256 }) {
  if (response?.headers.get("Content-Type") !== type) return false;
  // The browser may be unable to read an entry back.
  return sha256 === (await response.arrayBuffer().then(checksum, () => ""));
}

// Hosts rewrite HTML on its way out, so a page is fetched from its `source`, a copy of another type.
function download(file) {
  async function check(bytes) {
    if ((await checksum(bytes)) !== file.sha256) throw new Error(`${file.url} is damaged`);
  }
  const url = new URL(file.source ?? file.url, registration.scope).href;
  return fetchFile(url, file, { check, cache: file.revision ? "reload" : "default", priority: "low" });
}

// Downloads those that are missing or damaged, and says whether any were. Workbox's own install
// knows neither compressed copies nor stalls. What an attempt has stored stays for the next one.
async function repair(suspects) {
  const cache = await openCache();
  let changed = false;
  for (const file of suspects) {
    if (await isSound(await cache.match(keyOf(file)), file)) continue;
    await cache.put(keyOf(file), await download(file));
    changed = true;
  }
  return changed;
}

// A damaged file is left to the network. The big files, which have copies, would slow every start,
// so they are checked only after one has failed.
async function unlessDamaged({ request, cachedResponse, event }) {
  const file = files.find((each) => keyOf(each) === request.url);
  if (!cachedResponse || file.copies || (await isSound(cachedResponse.clone(), file))) return cachedResponse;
  event.waitUntil(repair([file]));
}

// Another site on the same origin can delete our cache.
async function missingFiles() {
  const kept = (await (await openCache()).keys()).map(({ url }) => url);
  return files.filter((file) => !kept.includes(keyOf(file)));
}

// A version that cached a script under another type cannot start, so it cannot ask for an update.
async function oldVersionIsStuck() {
  const cache = await openCache();
  const scripts = (await cache.keys()).filter(({ url }) => url.endsWith(".js"));
  const responses = await Promise.all(scripts.map((script) => cache.match(script)));
  return responses.some(({ headers }) => !/(java|ecma)script/i.test(headers.get("Content-Type")));
}

// Pages keep the optional files that they fetch. Another site on this origin has its own among them.
async function dropOldOptionalFiles() {
  const cache = await caches.open(OPTIONAL_CACHE);
  const folder = new URL("assets/optional/", registration.scope).href;
  const current = OPTIONAL.map((name) => new URL(name, registration.scope).href);
  for (const { url } of await cache.keys()) {
    if (url.startsWith(folder) && !current.includes(url)) await cache.delete(url);
  }
}

// A static rules page runs nothing.
async function appTabs() {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const { scope } = registration;
  return tabs.filter(({ url }) => url.startsWith(scope) && !url.startsWith(`${scope}rules-`));
}

// The same address would only scroll to its fragment. first-paint.js takes the parameter out.
function restart(tab) {
  const address = new URL(tab.url);
  address.searchParams.set("restart", "");
  tab.navigate(address.href).catch(() => {});
}

async function install() {
  await repair(files);
  if (await oldVersionIsStuck()) skipWaiting();
}

async function activate(event) {
  const wasStuck = await oldVersionIsStuck();
  await Promise.all([precache.activate(event), dropOldOptionalFiles(), clients.claim()]);
  if (wasStuck) (await appTabs()).forEach(restart);
}

// What a page can ask, and the answer that it gets, if any.
const requests = {
  // Another tab may be in mid-game, and would lose the files of the version that it runs.
  apply: async () => ((await appTabs()).length > 1 ? "crowded" : skipWaiting()),
  "take over": () => skipWaiting(),
  fill: () => missingFiles().then(repair).then(() => "offline", () => "incomplete"),
  repair: async () => (await repair(files)) && "repaired",
};

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate(event)));
addEventListener("message", (event) => {
  event.waitUntil(requests[event.data]().then((answer) => answer && event.source.postMessage(answer)));
});

async function bringUp(url) {
  const tabs = await appTabs();
  const tab = tabs.find((each) => each.url === url) ?? tabs[0];
  if (!tab) return clients.openWindow(url);
  await tab.focus();
  if (tab.url !== url) await tab.navigate(url);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data.url));
});
