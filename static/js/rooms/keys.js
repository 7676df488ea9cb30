// A seat's keys, bound to its room.
import { openDB } from "idb";
import { storageName } from "../profile.js";
import { agree, seal, sign, toBytes, toText, unseal, verify } from "../keys.js";

export { importPair, newKey } from "../keys.js";

const utf8 = (text) => new TextEncoder().encode(text);

// Released versions kept pairs that cannot be exported in a database of their own.
export async function releasedPair(room) {
  const db = await openDB(`${storageName}-seats`, 1, { upgrade: (db) => db.createObjectStore("seats") });
  try {
    return await db.get("seats", room);
  } finally {
    db.close();
  }
}

async function opened(secret, sealed) {
  try {
    return new TextDecoder().decode(await unseal(await secret(), toBytes(sealed)));
  } catch {
    return undefined;
  }
}

export async function bindPair(pair, roomKey) {
  let friend = {};

  async function sharedWith(peer) {
    if (friend.peer !== peer) {
      const shared = await crypto.subtle.importKey("raw", await agree(pair, peer), "HKDF", false, ["deriveBits"]);
      const derive = (use) =>
        crypto.subtle.deriveBits({ name: "HKDF", hash: "SHA-256", salt: toBytes(roomKey), info: utf8(`shashki ${use}`) }, shared, 256);
      friend = { peer, secret: await derive("seats"), mailbox: toText(await derive("mailbox")) };
    }
    return friend;
  }

  const secretFor = async (peer) => (peer ? (await sharedWith(peer)).secret : toBytes(roomKey));

  return {
    sign: async (statement) => toText(await sign(pair, utf8(statement))),
    async verify(key, statement, signature) {
      try {
        return await verify(key, utf8(statement), toBytes(signature));
      } catch {
        return false;
      }
    },
    mailbox: async (peer) => (await sharedWith(peer)).mailbox,
    seal: async (text, peer) => toText(await seal(await secretFor(peer), utf8(text))),
    unseal: (sealed, peer) => opened(() => secretFor(peer), sealed),
    sealUnder: async (secret, text) => toText(await seal(toBytes(secret), utf8(text))),
    unsealUnder: (secret, sealed) => opened(() => toBytes(secret), sealed),
  };
}
