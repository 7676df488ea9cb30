// The tab's hold on a seat, the share sheet and the camera.

export const supported = () => Boolean(crypto.subtle && navigator.locks);

// Takes the lock from any other tab. Resolves to `{ release, stolen }`, the second a promise.
export function holdSeat(room) {
  return new Promise((resolve) => {
    const held = navigator.locks.request(`shashki-room-${room}`, { steal: true }, () =>
      new Promise((release) => resolve({ release, stolen: held.then(() => false, () => true) })));
  });
}

export const canShare = () => Boolean(navigator.share);
export const share = (text, url) => navigator.share({ text, url }).catch(() => {});

export const canScan = () => Boolean(navigator.mediaDevices?.getUserMedia);

// Shows the camera in `video` until a QR code is read, or until `video` leaves the page.
export async function scan(video) {
  const { decodeQR } = await import("qr/decode.js");
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
  try {
    video.srcObject = stream;
    await video.play();
    const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    while (video.isConnected) {
      const { videoWidth: width, videoHeight: height } = video;
      Object.assign(context.canvas, { width, height });
      try {
        context.drawImage(video, 0, 0);
        return decodeQR(context.getImageData(0, 0, width, height));
      } catch {
        await new Promise((resolve) => setTimeout(resolve, 150));
      }
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}
