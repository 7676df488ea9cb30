// Text records under text keys, in one IndexedDB store; and small slots, in localStorage.
import { openDB } from "idb";

const STORE = "records";
const channel = new BroadcastChannel("shashki-records");
let opening;

function database() {
  const forget = () => (opening = undefined);
  opening ??= openDB("shashki", 1, {
    upgrade: (db) => db.createObjectStore(STORE),
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}

const asText = (value) => (typeof value === "string" ? value : (JSON.stringify(value) ?? null));

// Pyodide does not take QuotaExceededError for an error, so failures cross as plain ones.
function rethrow({ name, message }) {
  throw Object.assign(new Error(message), { name });
}

export const readRecord = (key) => read(key).catch(rethrow);
export const scanRecords = (...range) => scan(...range).catch(rethrow);
export const writeRecords = (...texts) => write(...texts).catch(rethrow);

export function writeSlot(key, text) {
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch (error) {
    rethrow(error);
  }
}

async function read(key) {
  return asText(await (await database()).get(STORE, key)) ?? undefined;
}

// Keys and texts in turn, highest key first.
async function scan(prefix, before, limit) {
  const range = IDBKeyRange.bound(prefix, before ?? `${prefix}\uffff`, false, true);
  const { store } = (await database()).transaction(STORE);
  if (!limit) {
    const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    return keys.flatMap((key, index) => [asText(values[index]), key]).reverse();
  }
  const found = [];
  let cursor = await store.openCursor(range, "prev");
  for (; cursor && found.length < 2 * limit; cursor = await cursor.continue()) {
    found.push(cursor.key, asText(cursor.value));
  }
  return found;
}

// All or nothing, and only if every record in `expected` still reads so. null means absent.
async function write(changesJson, expectedJson) {
  const changes = Object.entries(JSON.parse(changesJson));
  const transaction = (await database()).transaction(STORE, "readwrite");
  const { store, done } = transaction;
  done.catch(() => {});
  for (const [key, text] of Object.entries(JSON.parse(expectedJson))) {
    if (asText(await store.get(key)) !== text) return false;
  }
  try {
    const writes = changes.map(([key, text]) => (text === null ? store.delete(key) : store.put(text, key)));
    await Promise.all([...writes, done]);
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It has aborted by itself.
    }
    throw transaction.error ?? error;
  }
  channel.postMessage(JSON.stringify(changes.map(([key]) => key)));
  return true;
}

export function watchRecords(changed) {
  channel.onmessage = ({ data }) => changed(data);
}

export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}
