// A seat's keys: making them, and signing and sealing with them.
import { openDB } from "idb";
import { storageName } from "../profile.js";

const SIGNING = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const AGREEMENT = { name: "ECDH", namedCurve: "P-256" };
const POINT_BYTES = 65;
const NONCE_BYTES = 12;
const { subtle } = crypto;

const utf8 = (text) => new TextEncoder().encode(text);
const toText = (...parts) =>
  btoa(parts.map((part) => String.fromCharCode(...new Uint8Array(part))).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
const toBytes = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));

// Released versions kept pairs that cannot be exported in a database of their own.
export async function releasedPair(room) {
  const db = await openDB(`${storageName}-seats`, 1, { upgrade: (db) => db.createObjectStore("seats") });
  try {
    return await db.get("seats", room);
  } finally {
    db.close();
  }
}

// Resolves to the public key and the two private ones, as text.
export async function newKey() {
  const pairs = [await subtle.generateKey(SIGNING, true, ["sign", "verify"]), await subtle.generateKey(AGREEMENT, true, ["deriveBits"])];
  const points = await Promise.all(pairs.map(({ publicKey }) => subtle.exportKey("raw", publicKey)));
  const secrets = await Promise.all(pairs.map(({ privateKey }) => subtle.exportKey("jwk", privateKey)));
  return [toText(...points), ...secrets.map(({ kty, crv, x, y, d }) => JSON.stringify({ kty, crv, x, y, d }))];
}

export const importPair = async (signing, agreement) => ({
  signing: await subtle.importKey("jwk", JSON.parse(signing), SIGNING, false, ["sign"]),
  agreement: await subtle.importKey("jwk", JSON.parse(agreement), AGREEMENT, false, ["deriveBits"]),
});

async function importPublic(key) {
  const bytes = toBytes(key);
  return {
    signing: await subtle.importKey("raw", bytes.slice(0, POINT_BYTES), SIGNING, false, ["verify"]),
    agreement: await subtle.importKey("raw", bytes.slice(POINT_BYTES), AGREEMENT, false, []),
  };
}

export async function bindPair(pair, roomKey) {
  const usages = ["encrypt", "decrypt"];
  const forAll = await subtle.importKey("raw", toBytes(roomKey), "AES-GCM", false, usages);
  let friend = {};

  async function sharedWith(peer) {
    if (friend.peer !== peer) {
      const agreement = { name: "ECDH", public: (await importPublic(peer)).agreement };
      const bits = await subtle.deriveBits(agreement, pair.agreement, 256);
      const shared = await subtle.importKey("raw", bits, "HKDF", false, ["deriveKey", "deriveBits"]);
      const hkdf = (use) => ({ name: "HKDF", hash: "SHA-256", salt: toBytes(roomKey), info: utf8(`shashki ${use}`) });
      const key = await subtle.deriveKey(hkdf("seats"), shared, { name: "AES-GCM", length: 256 }, false, usages);
      friend = { peer, key, mailbox: toText(await subtle.deriveBits(hkdf("mailbox"), shared, 256)) };
    }
    return friend;
  }

  const keyFor = async (peer) => (peer ? (await sharedWith(peer)).key : forAll);

  return {
    sign: async (statement) => toText(await subtle.sign(SIGNING, pair.signing, utf8(statement))),
    async verify(key, statement, signature) {
      try {
        const { signing } = await importPublic(key);
        return await subtle.verify(SIGNING, signing, toBytes(signature), utf8(statement));
      } catch {
        return false;
      }
    },
    mailbox: async (peer) => (await sharedWith(peer)).mailbox,
    async seal(text, peer) {
      const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      return toText(iv, await subtle.encrypt({ name: "AES-GCM", iv }, await keyFor(peer), utf8(text)));
    },
    async unseal(sealed, peer) {
      try {
        const bytes = toBytes(sealed);
        const cipher = { name: "AES-GCM", iv: bytes.slice(0, NONCE_BYTES) };
        return new TextDecoder().decode(await subtle.decrypt(cipher, await keyFor(peer), bytes.slice(NONCE_BYTES)));
      } catch {
        return undefined;
      }
    },
  };
}
