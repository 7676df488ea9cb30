// One Nostr relay as a place to publish and subscribe. Python decides when to connect.
import { createEvent, subscribe } from "trystero";

const LONGEST_MESSAGE = 64_000;

export class Relay {
  #topics = new Map();
  #socket;
  #author;

  constructor(url, report) {
    Object.assign(this, { url, report });
  }

  open() {
    this.close();
    try {
      this.#socket = new WebSocket(this.url);
    } catch {
      return this.report("closed");
    }
    this.#socket.onopen = () => {
      for (const topic of this.#topics.keys()) this.#request(topic);
      this.report("opened");
    };
    this.#socket.onclose = () => this.report("closed");
    this.#socket.onmessage = ({ data }) => this.#read(data);
  }

  close() {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
  }

  // Returns the function that unsubscribes.
  listen(topic, handler) {
    this.#topics.set(topic, handler);
    this.#request(topic);
    return () => {
      if (this.#topics.get(topic) !== handler) return;
      this.#topics.delete(topic);
      this.#send(JSON.stringify(["CLOSE", topic]));
    };
  }

  // `event` is a promise from `createEvent`, so that one signature can serve every relay.
  async publish(event) {
    const text = await event;
    this.#author ??= JSON.parse(text)[1].pubkey;
    this.#send(text);
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  #send(text) {
    if (this.isOpen) this.#socket.send(text);
  }

  // Trystero asks for events dated after now, which hides a friend whose clock is behind.
  // A limit of 0 asks for whatever arrives from now on, whatever its date.
  #request(topic) {
    const [type, id, { since, ...filter }] = JSON.parse(subscribe(topic, topic));
    this.#send(JSON.stringify([type, id, { ...filter, limit: 0 }]));
  }

  #read(data) {
    let type, id, body;
    try {
      if (data.length > LONGEST_MESSAGE) return;
      [type, id, body] = JSON.parse(data);
    } catch {
      return;
    }
    if (type === "OK") this.report(body ? "answered" : "refused");
    if (type === "CLOSED" && this.#topics.has(id)) this.report("closed");
    if (type !== "EVENT" || typeof body?.content !== "string") return;
    // Some relays confirm a short-lived event only by sending it back.
    if (body.pubkey === this.#author) this.report("answered");
    else this.#topics.get(id)?.(body.content);
  }
}

export { createEvent };
