// Bytes, code and styles that arrive after the start. Each can be asked for again after a failure.
import { cached, fetchWhole, unlessStalled } from "./fetching.js";

const absolute = (name) => new URL(name, document.baseURI).href;

// Pyodide takes only a plain Error for an exception, and an abort is a DOMException.
function rethrow({ message }) {
  throw new Error(message);
}

// `fresh` passes by the browser's cache, which may hold what failed the last time.
export function fetchBytes(name, fresh) {
  const options = { cache: fresh ? "reload" : "default" };
  return fetchWhole(absolute(name), options).then(({ bytes }) => bytes, rethrow);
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
    rethrow(error);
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
