// A WebRTC connection with one data channel. Its description is reported once, with all its addresses.
import { listen } from "./relay.js";

const CALL_AGAIN_MS = 5000;

export function peer(options, offer, report) {
  const { rtc, gather, wait } = JSON.parse(options);
  const tell = (...words) => report?.(...words);
  let connection, channel;

  async function describe() {
    connection = new RTCPeerConnection(rtc);
    listen((channel = connection.createDataChannel("frames", { negotiated: true, id: 0 })), tell);
    connection.onconnectionstatechange = () =>
      connection.connectionState === "failed" && channel.readyState === "open" && tell("closed");
    const gathered = new Promise((resolve) => {
      connection.onicecandidate = ({ candidate }) => candidate || resolve();
      setTimeout(resolve, 1000 * gather);
    });
    if (offer) await connection.setRemoteDescription({ type: "offer", sdp: offer });
    await connection.setLocalDescription();
    await gathered;
    if (offer) keepCalling(performance.now() + 1000 * wait);
    return connection.localDescription.sdp;
  }

  // A browser gives up on an address after 15 s, and the router then closes the way in. It takes
  // the same address under another foundation for a new one.
  async function keepCalling(until) {
    for (let round = 1; performance.now() < until; round++) {
      await new Promise((next) => setTimeout(next, CALL_AGAIN_MS));
      if (channel.readyState !== "connecting") return;
      for (const [, rest] of offer.matchAll(/^a=candidate:\S+ (.*)/gm)) {
        connection.addIceCandidate({ candidate: `candidate:r${round} ${rest}`, sdpMLineIndex: 0 }).catch(() => {});
      }
    }
  }

  describe().then((sdp) => tell("described", sdp), () => tell("described", ""));
  return {
    accept: (sdp) => void connection.setRemoteDescription({ type: "answer", sdp }).catch(() => tell("closed")),
    send: (text) => channel.readyState === "open" && channel.send(text),
    close() {
      report = null;
      connection?.close();
    },
  };
}
