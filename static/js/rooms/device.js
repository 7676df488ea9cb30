// The share sheet and the camera.
import { decodeQR } from "qr/decode.js";

export const canShare = () => Boolean(navigator.share);
export const share = (text, url) => navigator.share({ text, url }).catch(() => {});

export const canScan = () => Boolean(navigator.mediaDevices?.getUserMedia);

// Shows the camera in `video` until a QR code is read, or until `video` leaves the page.
export async function scan(video) {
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
