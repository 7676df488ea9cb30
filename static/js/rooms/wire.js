// The three ways to the friend: relays, data channels that Trystero finds through them, and a data
// channel made from two swapped codes. Frames are opaque text here.
import { createTopicStrategy } from "@trystero-p2p/core";
import { createEvent, Relay } from "./relay.js";

const GATHERING_MS = 2000;

// `report(kind, first, second)` is Python's.
export function connect(optionsJson, report) {
  const { relays: urls, rtc, topic, password, longestFrame } = JSON.parse(optionsJson);
  const relays = urls.map((url) => new Relay(url, (event) => report("relay", url, event)));
  const take = (path) => (frame) => {
    if (typeof frame === "string" && frame.length <= longestFrame) report("frame", path, frame);
  };
  for (const relay of relays) relay.listen(topic, take("relay"));
  let room, frames, swapped, channel;

  function leave() {
    if (!room) return;
    const peers = Object.values(room.getPeers());
    room.onPeerJoin = room.onPeerLeave = null;
    room.leave();
    // Trystero would keep them for reuse, and they are what is in doubt.
    for (const peer of peers) peer.close();
    room = frames = undefined;
  }

  function rejoin() {
    leave();
    if (!window.RTCPeerConnection) return;
    const join = createTopicStrategy({
      init: () => relays,
      subscribeTopic: (relay, name, handle) => relay.listen(name, (content) => handle(name, content)),
      // Relays drop an event that repeats another to the second; the salt tells them apart.
      publishTopic(relay, name, content) {
        const salted = JSON.stringify({ ...JSON.parse(content), salt: Math.random() });
        if (relay.isOpen) relay.publish(createEvent(name, salted));
      },
    });
    room = join({ appId: "shashki", password, rtcConfig: rtc, maxReceiveBytes: 4 * longestFrame }, topic);
    frames = room.makeAction("frame", { onMessage: take("direct") });
    room.onPeerJoin = () => report("channel", "opened");
    room.onPeerLeave = () => report("channel", "closed");
  }

  // Resolves to the local description: an offer, or the answer to the one given.
  async function describe(offer) {
    swapped?.close();
    const peer = (swapped = new RTCPeerConnection(rtc));
    channel = peer.createDataChannel("frames", { negotiated: true, id: 0 });
    channel.onopen = () => report("channel", "opened");
    channel.onclose = () => peer === swapped && report("channel", "closed");
    channel.onmessage = ({ data }) => take("direct")(data);
    peer.onconnectionstatechange = () => peer.connectionState === "failed" && report("swap", "failed");
    if (offer) await peer.setRemoteDescription({ type: "offer", sdp: offer });
    const gathered = new Promise((resolve) => {
      peer.onicecandidate = ({ candidate }) => candidate || resolve();
      setTimeout(resolve, GATHERING_MS);
    });
    await peer.setLocalDescription();
    await gathered;
    return peer.localDescription.sdp;
  }

  return {
    rejoin,
    describe,
    takeAnswer: (sdp) => swapped.setRemoteDescription({ type: "answer", sdp }),
    openRelay: (url) => relays.find((relay) => relay.url === url).open(),
    send(path, frame) {
      if (path === "direct") {
        frames?.send(frame).catch(() => {});
        if (channel?.readyState === "open") channel.send(frame);
        return;
      }
      const open = relays.filter((relay) => relay.isOpen);
      const event = open.length && createEvent(topic, frame);
      for (const relay of open) relay.publish(event);
    },
    close() {
      report = () => {};
      leave();
      swapped?.close();
      for (const relay of relays) relay.close();
    },
  };
}
