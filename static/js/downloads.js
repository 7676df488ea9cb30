// Bytes, code and styles that arrive after the start. Each can be asked for again after a failure.
import { OPTIONAL_CACHE, cached, fetchWhole, unlessStalled } from "./fetching.js";

const absolute = (name) => new URL(name, document.baseURI).href;

// `fresh` passes by the browser's cache, which may hold what failed the last time.
export function fetchBytes(name, fresh) {
  const options = { cache: fresh ? "reload" : "default" };
  return fetchWhole(absolute(name), options).then(({ bytes }) => bytes);
}

// For a file that the offline cache takes only once it has been asked for.
export async function fetchAndKeep(name, fresh) {
  const kept = !fresh && (await cachedBytes(name));
  if (kept) return kept;
  const bytes = await fetchBytes(name, fresh);
  try {
    await (await caches.open(OPTIONAL_CACHE)).put(absolute(name), new Response(bytes));
  } catch {
    // With no cache, or no room in it, the file serves for this visit.
  }
  return bytes;
}

export const isKept = async (name) => Boolean(await cached(absolute(name)));

export async function dropKept(name) {
  if (await isKept(name)) await (await caches.open(OPTIONAL_CACHE)).delete(absolute(name));
}

export async function cachedBytes(name) {
  const response = await cached(absolute(name));
  return response && new Uint8Array(await response.arrayBuffer());
}

// A browser remembers a failed import, and joins a stalled request, so a retry has a new address.
const failures = new Map();

async function retriable(name, load) {
  const failed = failures.get(name) ?? 0;
  try {
    return await unlessStalled(load(absolute(failed ? `${name}?retry=${failed}` : name)));
  } catch (error) {
    failures.set(name, failed + 1);
    throw error;
  }
}

export const importScript = (name) => retriable(name, (url) => import(url));

export async function addStyle(name) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  const load = (href) =>
    new Promise((onload, reject) => {
      const onerror = () => reject(new Error(name));
      document.head.append(Object.assign(link, { href, onload, onerror }));
    });
  try {
    await retriable(name, load);
  } catch (error) {
    link.remove();
    throw error;
  }
}
