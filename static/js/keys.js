// WebCrypto for rooms and channels: P-256 key pairs kept as data, and AES-GCM.
const SIGNING = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const AGREEMENT = { name: "ECDH", namedCurve: "P-256" };
const POINT_BYTES = 65;
const NONCE_BYTES = 12;
const { subtle } = crypto;

const joined = (...parts) => Uint8Array.from(parts.flatMap((part) => [...new Uint8Array(part)]));

export const toText = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
export const toBytes = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));

// Resolves to the public key and the two private ones, as text.
export async function newKey() {
  const pairs = [await subtle.generateKey(SIGNING, true, ["sign", "verify"]), await subtle.generateKey(AGREEMENT, true, ["deriveBits"])];
  const points = await Promise.all(pairs.map(({ publicKey }) => subtle.exportKey("raw", publicKey)));
  const secrets = await Promise.all(pairs.map(({ privateKey }) => subtle.exportKey("jwk", privateKey)));
  return [toText(joined(...points)), ...secrets.map(({ kty, crv, x, y, d }) => JSON.stringify({ kty, crv, x, y, d }))];
}

export const importPair = async (signing, agreement) => ({
  signing: await subtle.importKey("jwk", JSON.parse(signing), SIGNING, false, ["sign"]),
  agreement: await subtle.importKey("jwk", JSON.parse(agreement), AGREEMENT, false, ["deriveBits"]),
});

export const sign = (pair, bytes) => subtle.sign(SIGNING, pair.signing, bytes);

export async function verify(publicKey, bytes, signature) {
  const key = await subtle.importKey("raw", toBytes(publicKey).slice(0, POINT_BYTES), SIGNING, false, ["verify"]);
  return subtle.verify(SIGNING, key, signature, bytes);
}

export async function agree(pair, publicKey) {
  const key = await subtle.importKey("raw", toBytes(publicKey).slice(POINT_BYTES), AGREEMENT, false, []);
  return subtle.deriveBits({ name: "ECDH", public: key }, pair.agreement, 256);
}

const cipherKey = (secret) => subtle.importKey("raw", secret, "AES-GCM", false, ["encrypt", "decrypt"]);

export async function seal(secret, bytes) {
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  return joined(iv, await subtle.encrypt({ name: "AES-GCM", iv }, await cipherKey(secret), bytes));
}

export const unseal = async (secret, sealed) =>
  subtle.decrypt({ name: "AES-GCM", iv: sealed.slice(0, NONCE_BYTES) }, await cipherKey(secret), sealed.slice(NONCE_BYTES));
