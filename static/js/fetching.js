// Downloads that end, whole or in an error. The page, its worker and the service worker share this.
const SILENT_SECONDS = 20;
const SUFFIXES = { brotli: ".br", gzip: ".gz" };

// Any byte counts for every download, since a host may send its files one after another.
let signsOfLife = 0;
export const noteProgress = () => signsOfLife++;

// Calls `giveUp` after so long without progress, and returns a function that ends the watch.
// It counts ticks rather than time, so a tab that was asleep is not taken for a stalled one.
export function watchSilence(giveUp, seconds = SILENT_SECONDS) {
  let [seen, silent] = [signsOfLife, 0];
  const timer = setInterval(() => {
    silent = seen === signsOfLife ? silent + 1 : 0;
    seen = signsOfLife;
    if (silent === seconds) giveUp(Object.assign(new Error("no answer"), { name: "TimeoutError" }));
  }, 1000);
  return () => clearInterval(timer);
}

export function unlessStalled(promise) {
  return new Promise((resolve, reject) => promise.then(resolve, reject).finally(watchSilence(reject)));
}

// `format` is what the file is compressed with, and `counted` hears how many bytes there are so far.
export async function fetchWhole(url, { format, counted, ...options } = {}) {
  const request = new AbortController();
  async function read() {
    const response = await fetch(url, { ...options, signal: request.signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    let body = response.body ?? new Blob().stream();
    if (format) body = body.pipeThrough(new DecompressionStream(format));
    const [reader, parts] = [body.getReader(), []];
    let size = 0;
    for (let part; !(part = await reader.read()).done; ) {
      parts.push(part.value);
      size += part.value.length;
      noteProgress();
      counted?.(size);
    }
    const bytes = new Uint8Array(size);
    for (const part of parts.reverse()) bytes.set(part, (size -= part.length));
    return { bytes, headers: response.headers };
  }
  try {
    return await unlessStalled(read());
  } catch (error) {
    request.abort();
    throw error;
  }
}

// Only some browsers unpack Brotli for a script. The others take it from a host that sends it.
async function smallestFormat(url) {
  try {
    return new DecompressionStream("brotli") && "brotli";
  } catch {
    const { headers } = await fetchWhole(url, { method: "HEAD" });
    return headers.get("Content-Encoding") === "br" ? undefined : "gzip";
  }
}

// A file of the build, as a response that owes nothing to the host's headers. The build says what
// `type` and `size` it has, and whether it has compressed `copies`. `check` may throw on its bytes.
export async function fetchFile(url, { type, size, copies }, { check, ...options }) {
  async function attempt(format, cache) {
    const { bytes } = await fetchWhole(url + (SUFFIXES[format] ?? ""), { ...options, cache, format });
    if (bytes.length !== size) throw new Error(`${bytes.length} bytes instead of ${size}`);
    await check?.(bytes);
    return new Response(bytes, { headers: { "Content-Type": type, "Content-Length": size } });
  }
  try {
    return await attempt(copies && (await smallestFormat(url)), options.cache);
  } catch (error) {
    if (error.name === "TimeoutError") throw error;
    // The host may refuse or alter a copy, and the browser's cache may hold a damaged file.
    return attempt(undefined, "reload");
  }
}

export const OPTIONAL_CACHE = "shashki-optional";

// The offline cache's copy. Only a file that is named by its content is found without its revision.
export async function cached(url) {
  try {
    return await caches.match(url);
  } catch {
    // There is no cache over plain HTTP, or where storage is refused.
  }
}
