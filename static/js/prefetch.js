// Pyodide and PyScript would ask for their files one after another, and uncompressed. They all start
// at once here, and each is handed over when it is asked for.
import { cached, fetchFile } from "./fetching.js";

// `files` has each file's facts under its name. Returns the promise of each, under the same name.
export function prefetch(files, base, counted) {
  const plainFetch = globalThis.fetch;
  async function get(name, url) {
    // Only the files in assets/ are named by their content.
    const cache = name.startsWith("assets/") ? "default" : "no-cache";
    const options = { cache, counted: (bytes) => counted?.(name, bytes) };
    const kept = await cached(url);
    if (!kept) return fetchFile(url, files[name], options);
    // Chromium keeps compiled WebAssembly only for a response that came from a real fetch.
    const isServed = url.endsWith(".wasm") && navigator.serviceWorker?.controller;
    return isServed ? plainFetch(url) : kept;
  }
  const [waiting, promises] = [new Map(), {}];
  for (const name of Object.keys(files)) {
    const url = new URL(name, base).href;
    waiting.set(url, (promises[name] = get(name, url)));
  }
  globalThis.fetch = (resource, options) => {
    const url = new URL(resource.url ?? resource, base).href;
    // A request with a signal is one of the downloads above.
    const pending = !options?.signal && waiting.get(url);
    if (!pending) return plainFetch(resource, options);
    waiting.delete(url);
    if (!waiting.size) globalThis.fetch = plainFetch;
    return pending;
  };
  return promises;
}
