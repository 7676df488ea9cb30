// Paints the frame, then downloads and starts Python, with true progress.
const site = JSON.parse(document.getElementById("site").textContent);
const root = document.documentElement;
const absolute = (name) => new URL(name, document.baseURI).href;

function storedSettings() {
  try {
    return JSON.parse(localStorage.getItem("shashki.settings")) ?? {};
  } catch {
    return {};
  }
}

function paintFrame() {
  const { language, theme } = storedSettings();
  const wishes = [language, ...navigator.languages.map((tag) => tag.slice(0, 2)), "en"];
  root.lang = wishes.find((code) => document.getElementById(`frame-${code}`));
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;
  const frame = document.getElementById(`frame-${root.lang}`).content.cloneNode(true);
  document.getElementById("app").replaceChildren(frame);
  document.getElementById("retry").addEventListener("click", () => location.reload());
}

function fail(kind, detail) {
  const panel = document.getElementById("loading");
  if (!panel || panel.dataset.failed) return;
  panel.dataset.failed = kind;
  document.getElementById("failure").textContent = String(detail).trim().split("\n").pop();
}

const sizes = { ...site.firstModules, ...site.firstFiles };
const total = Object.values(sizes).reduce((sum, size) => sum + size);
let received = 0;

function advance(bytes) {
  received += bytes;
  const bar = document.getElementById("progress");
  if (bar) bar.value = received / total;
}

function preload(name) {
  const link = Object.assign(document.createElement("link"), { rel: "modulepreload", href: name });
  link.onload = () => advance(sizes[name]);
  link.onerror = () => fail("download", name);
  document.head.append(link);
}

async function count(name, pending) {
  try {
    const response = await pending;
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const reader = response.clone().body.getReader();
    for (let part; !(part = await reader.read()).done; ) advance(part.value.length);
  } catch (error) {
    fail("download", `${name}: ${error.message}`);
  }
}

// PyScript would ask for these one after another. They all start now, and each is handed over
// when it is asked for, so nothing is fetched twice whatever the host's cache headers say.
function prefetch(names) {
  const plainFetch = window.fetch;
  const started = new Map(names.map((name) => [absolute(name), plainFetch(name)]));
  for (const name of names) count(name, started.get(absolute(name)));
  window.fetch = (resource, options) => {
    const url = absolute(resource.url ?? resource);
    const pending = started.get(url);
    started.delete(url);
    if (!started.size) window.fetch = plainFetch;
    return pending ?? plainFetch(resource, options);
  };
}

async function start() {
  if (!window.WebAssembly) return fail("start", "WebAssembly");
  addEventListener("error", (event) => fail("start", event.message));
  addEventListener("unhandledrejection", (event) => fail("start", event.reason?.message));
  // A tab in the background gets no animation frames.
  await new Promise((painted) => {
    requestAnimationFrame(() => setTimeout(painted));
    setTimeout(painted, 100);
  });
  prefetch(Object.keys(site.firstFiles));
  Object.keys(site.firstModules).forEach(preload);
  window.shashki = { ...(await import(absolute(site.glue))), fail };
  await import(absolute(site.pyscript));
}

paintFrame();
start();
