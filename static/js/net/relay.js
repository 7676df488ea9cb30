// A WebSocket, and Nostr's signatures. `shashki.net` speaks the protocol.
import { finalizeEvent, getPublicKey } from "nostr-tools/pure";

const LONGEST_MESSAGE = 100_000;

export const publicKey = (secret) => getPublicKey(secret);
export const sign = (secret, event) => JSON.stringify(finalizeEvent(JSON.parse(event), secret));

// Passes a WebSocket's or a data channel's events to `tell(event, text)`.
export function listen(socket, tell) {
  socket.onopen = () => tell("opened");
  socket.onclose = () => tell("closed");
  socket.onmessage = ({ data }) => typeof data === "string" && data.length <= LONGEST_MESSAGE && tell("received", data);
}

export function connect(url, report) {
  let socket;
  try {
    listen((socket = new WebSocket(url)), (...words) => report?.(...words));
  } catch {
    // A malformed address, or ws:// from an https page.
    setTimeout(() => report?.("closed"));
  }
  return {
    send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
    close() {
      report = null;
      socket?.close();
    },
  };
}
