// The frame and a still board before Python is up, and what the player does to them meanwhile.
// web/platform/first_paint.py writes the stills and takes the input.
import { storageName } from "./profile.js";

const STILLS = `${storageName}.first-paint`;
const VERSION = 1;
const root = document.documentElement;

// The chosen language; and the taps, as column and row, with the board that they were on.
export const earlyInput = { language: "", board: "", taps: [] };

// A static rules page and "Try again" pass their language in the address, and the service worker
// marks a restart there. Both are taken out.
function takeParameters() {
  const parameters = new URLSearchParams(location.search);
  const code = parameters.get("lang");
  if (document.getElementById(`frame-${code}`)) earlyInput.language = code;
  if (earlyInput.language || parameters.has("restart")) history.replaceState(null, "", location.pathname + location.hash);
}

export function startAgain() {
  if (earlyInput.language) history.replaceState(null, "", `?lang=${earlyInput.language}${location.hash}`);
  location.reload();
}

function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

const isHome = () => location.hash.length < "#/a".length;

// The board that the player left at this address; at home, the last one that they left anywhere.
function ownStill() {
  const { version, stills } = stored(STILLS);
  if (version !== VERSION || !Array.isArray(stills)) return;
  const still = stills.find((each) => isHome() || each?.address === location.hash);
  const svg = new DOMParser().parseFromString(still?.diagram, "text/html").querySelector(".diagram");
  return svg?.viewBox?.baseVal?.width && { board: String(still.board), svg };
}

// The last two taps are kept and marked, so what is played is what the player sees.
function takeTaps(svg) {
  const size = svg.viewBox.baseVal.width;
  function mark([x, y]) {
    const square = `<rect class="tapped" x="${x}" y="${y}" width="1" height="1"/>`;
    svg.querySelector("path").insertAdjacentHTML("afterend", square);
    svg.querySelectorAll(".tapped")[2]?.remove();
  }
  function tap(event) {
    if (event.button || !event.isPrimary) return;
    const box = svg.getBoundingClientRect();
    const shares = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    const [x, y] = shares.map((share) => Math.floor(share * size));
    const isDark = (x + y) % 2 === 1 && Math.min(x, y) >= 0 && Math.max(x, y) < size;
    if (!isDark || String(earlyInput.taps.at(-1)) === String([x, y])) return;
    earlyInput.taps = [...earlyInput.taps.slice(-1), [x, y]];
    mark([x, y]);
  }
  earlyInput.taps.forEach(mark);
  svg.classList.add("takes-taps");
  // A drag ends on another square, which is then the second tap.
  svg.addEventListener("pointerdown", tap);
  svg.addEventListener("pointerup", (event) => earlyInput.taps.length && tap(event));
}

// `painted` is called after each painting, since a new address or language paints again.
export function paintFrame(painted) {
  const { language, theme, board, pieces } = stored(`${storageName}.settings`);
  if (board) root.dataset.look = `${board}-board ${pieces}-pieces`;
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;

  function paint(taps = []) {
    const spoken = navigator.languages.map((tag) => tag.slice(0, 2));
    const wishes = [earlyInput.language, language, ...spoken, "en"];
    root.lang = wishes.find((code) => document.getElementById(`frame-${code}`));
    const frame = document.getElementById(`frame-${root.lang}`).content.cloneNode(true);
    const [stage, still] = [frame.querySelector(".stage"), ownStill()];
    if (still) stage.firstChild.replaceWith(still.svg);
    const board = still ? still.board : stage.dataset.board;
    Object.assign(earlyInput, { board, taps });
    if (!isHome()) takeTaps(stage.firstChild);
    frame.querySelector(".language select").onchange = ({ target }) => {
      if (!document.getElementById("loading")) return;
      earlyInput.language = target.value;
      paint(earlyInput.taps);
      document.querySelector(".language select").focus();
    };
    const app = document.getElementById("app");
    app.textContent = "";
    app.append(frame);
    painted();
  }

  addEventListener("hashchange", () => document.getElementById("loading") && paint());
  takeParameters();
  paint();
  delete root.dataset.unstarted;
}
