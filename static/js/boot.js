// Paints the frame, then downloads and starts Python, with true progress. It stands in index.html
// itself, so no other file can keep a failure from being shown.
import { fetchWhole, noteProgress, watchSilence } from "./fetching.js";
import { earlyInput, paintFrame, startAgain } from "./first-paint.js";
import { prefetch } from "./prefetch.js";
import { recover, serviceWorker } from "./recovery.js";

// Longer than a download's own patience, so that a stalled file is named by its own error.
const SILENT_SECONDS = 30;

const site = JSON.parse(document.getElementById("site").textContent);
const absolute = (name) => new URL(name, document.baseURI).href;
const files = { ...site.firstModules, ...site.firstFiles };
// For each file, the share of it that has come.
const received = Object.fromEntries(Object.keys(files).map((name) => [name, 0]));
const isCached = Boolean(serviceWorker?.controller);
let failure, checking;

function show() {
  const panel = document.getElementById("loading");
  if (!panel) return;
  const weigh = (share) => Object.keys(files).reduce((sum, n) => sum + share(n) * files[n].weight, 0);
  document.getElementById("progress").value = weigh((name) => received[name]) / weigh(() => 1);
  document.getElementById("retry").onclick = startAgain;
  panel.toggleAttribute("data-cached", isCached);
  if (!failure) return;
  panel.querySelector(`[data-cause=${failure.kind}]`).hidden = false;
  panel.dataset.failed = failure.kind;
  document.getElementById("failure").textContent = failure.detail;
}

// The first failure is the cause of the rest. The start goes on, and takes the page if it succeeds.
function fail(kind, detail = "") {
  if (failure) return;
  if (kind === "start" && /memory|allocat/i.test(detail)) kind = "memory";
  // A browser a little older than the minimum may try. This method came at about that time.
  if (kind === "start" && ![].toSorted) kind = "browser";
  failure = { kind, detail: String(detail).trim().split("\n").pop() };
  if (["download", "host", "start"].includes(kind)) recover(() => document.getElementById("loading") && startAgain());
  show();
}

function advance(name, bytes = files[name].size) {
  const [before, now] = [received[name], Math.min(1, bytes / files[name].size)];
  received[name] = now;
  noteProgress();
  if (Math.floor(100 * before) < Math.floor(100 * now)) show();
}

// A failed import does not say why, and names the wrong file if it failed on a dependency.
function checkModules() {
  const check = async ([name, { size }]) => {
    try {
      const { bytes, headers } = await fetchWhole(name, { cache: "reload" });
      const type = headers.get("Content-Type");
      if (bytes.length !== size) fail("download", `${name}: ${bytes.length} bytes instead of ${size}`);
      else if (!/(java|ecma)script/i.test(type)) fail("host", `${name}: ${type}`);
    } catch ({ message }) {
      fail("download", `${name}: ${message}`);
    }
  };
  return (checking ??= Promise.all(Object.entries(site.firstModules).map(check)));
}

// An error in starting is often only the echo of a script that did not come.
async function failAfterCheck(error) {
  const allCame = Object.keys(site.firstModules).every((name) => received[name] === 1);
  if (!allCame || error instanceof SyntaxError) await checkModules();
  const message = error?.message ?? error;
  fail(/import/i.test(message) ? "download" : "start", message);
}

function watchForSilence() {
  const stop = watchSilence(() => {
    if (!document.getElementById("loading")) return stop();
    const missing = Object.keys(files).find((name) => received[name] < 1);
    if (missing) fail("download", `${missing}: no answer`);
    else fail("slow");
  }, SILENT_SECONDS);
}

async function start() {
  if (!window.structuredClone || !window.DecompressionStream) return fail("browser");
  if (!window.WebAssembly) return fail("no-wasm");
  const onError = (error) => document.getElementById("loading") && !failure && failAfterCheck(error);
  addEventListener("error", onError);
  addEventListener("unhandledrejection", ({ reason }) => onError(reason));
  watchForSilence();
  // On a first visit the type face should not queue behind Python. A hidden tab gets no frames.
  if (!isCached) {
    await new Promise((painted) => {
      requestAnimationFrame(() => setTimeout(painted));
      setTimeout(painted, 100);
    });
  }
  for (const [name, file] of Object.entries(prefetch(site.firstFiles, document.baseURI, advance))) {
    file.then(() => advance(name), ({ message }) => fail("download", `${name}: ${message}`));
  }
  async function load(name) {
    const module = await import(absolute(name));
    advance(name);
    return module;
  }
  for (const href of Object.keys(site.firstModules)) {
    const link = { rel: "modulepreload", href, onload: () => advance(href), onerror: checkModules };
    document.head.append(Object.assign(document.createElement("link"), link));
  }
  try {
    const [exports] = await Promise.all([site.glue, site.interpreter].map(load));
    window.shashki = { ...exports, fail, earlyInput };
    // PyScript starts Python as soon as it is imported, so it comes last.
    await load(site.pyscript);
  } catch (error) {
    await failAfterCheck(error);
  }
}

paintFrame(show);
start().catch((error) => fail("start", error.message));
