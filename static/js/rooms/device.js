// The share sheet, the camera and notifications.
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

// Android shows a notification only through the service worker, which then handles the tap.
export async function notify(title, body, url) {
  const options = { body, tag: url, renotify: true, data: { url } };
  try {
    new Notification(title, options).onclick = ({ target }) => {
      window.focus();
      location.href = url;
      target.close();
    };
  } catch {
    await navigator.serviceWorker?.getRegistration().then((each) => each?.showNotification(title, options)).catch(() => {});
  }
}
