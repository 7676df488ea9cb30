// Pyodide as PyScript loads it, in the page and in the worker. The build defines RUNTIME.
import { loadPyodide as load } from "patched-pyodide/pyodide.mjs";
import createPyodideModule from "patched-pyodide/pyodide.asm.mjs";
import { prefetch } from "./prefetch.js";

export { version } from "patched-pyodide/pyodide.mjs";

export function loadPyodide(options) {
  const site = new URL("..", import.meta.url);
  // In the page, boot.js has begun these downloads.
  if (!globalThis.document) prefetch(RUNTIME.files, site);
  const indexURL = new URL(RUNTIME.folder, site).href;
  return new Promise((resolve, onFailure) => {
    const own = { indexURL, packageBaseUrl: indexURL, lockFileContents: RUNTIME.lock };
    load({ ...options, ...own, createPyodideModule, onFailure }).then(resolve, onFailure);
  });
}
