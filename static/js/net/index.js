export { peer } from "./peer.js";
export { connect, publicKey, sign } from "./relay.js";

// The host's `Date` and `Age` and the device's time, in seconds. The service worker passes HEAD on.
export async function hostTime() {
  const { headers } = await fetch("config.json", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(2000) });
  return [Date.parse(headers.get("Date")) / 1000, Number(headers.get("Age")) || 0, Date.now() / 1000];
}
