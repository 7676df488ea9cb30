// Bytes and code in; files and clipboard text out.
export async function fetchBytes(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export const importScript = (url) => import(new URL(url, document.baseURI).href);

export function addStyle(href) {
  return new Promise((onload, reject) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload });
    link.onerror = () => reject(new Error(href));
    document.head.append(link);
  });
}

export function saveFile(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Resolves to whether the text was copied. Pages served over plain HTTP have no clipboard.
export const copyText = (text) =>
  navigator.clipboard?.writeText(text).then(() => true, () => false) ?? Promise.resolve(false);
