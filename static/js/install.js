// The browser's offer to install the app, kept until the player asks for it.
let offer;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = event;
});

export const canInstall = () => !!offer;

// An offer can be used once.
export function install() {
  offer?.prompt();
  offer = undefined;
}
