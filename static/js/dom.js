// Brings the page in line with the HTML that Python made, and reports what the player does to it.
import morphdom from "morphdom";

const TYPED = "textarea, input:not([type=radio], [type=checkbox], [type=file])";

function beforeUpdate(from, to) {
  if (from.hasAttribute("data-keep") && to.hasAttribute("data-keep")) return false;
  if (from.matches("dialog[open], details")) to.toggleAttribute("open", from.open);
  if (from.matches(TYPED) && from.defaultValue === to.defaultValue) {
    // What is being typed stays, until Python gives the field another value.
    for (const { name } of [...from.attributes]) if (!to.hasAttribute(name)) from.removeAttribute(name);
    for (const { name, value } of to.attributes) {
      if (from.getAttribute(name) !== value) from.setAttribute(name, value);
    }
    return false;
  }
  // A field's state is not in its markup, so equal markup says nothing about it.
  return from.matches("input, select, :has(input, select)") || !from.isEqualNode(to);
}

function reveal(element) {
  const list = element.closest("[data-scrolls]");
  const [inner, outer] = [element, list].map((each) => each.getBoundingClientRect());
  list.scrollBy(
    inner.left + inner.width / 2 - outer.left - outer.width / 2,
    inner.top + inner.height / 2 - outer.top - outer.height / 2,
  );
}

let revealed;

export function render(html, screenId) {
  const app = document.getElementById("app");
  // A new screen is built afresh, not from the parts of the last one.
  if (!document.getElementById(screenId)) app.querySelector("main").remove();
  const opener = app.querySelector("dialog[open]")?.opener;
  const focused = document.activeElement;
  morphdom(app, `<div>${html}</div>`, { childrenOnly: true, onBeforeElUpdated: beforeUpdate });
  const dialog = app.querySelector("dialog");
  if (dialog && !dialog.open) {
    dialog.opener = opener ?? document.activeElement;
    dialog.showModal();
  } else if (!dialog) opener?.focus({ preventScroll: true });
  // An element that is moved or removed loses the focus.
  if (document.activeElement === document.body && focused !== document.body) {
    if (focused.isConnected) focused.focus({ preventScroll: true });
    else focusScreen();
  }
  const current = app.querySelector("[data-scrolls] [aria-current]");
  if (current && current !== revealed) requestAnimationFrame(() => current.isConnected && reveal(current));
  revealed = current;
}

// `act(name, value)` is Python's; it answers whether a key was used.
export function listen(act) {
  const on = (type, handler) => document.addEventListener(type, handler, true);
  on("click", ({ target }) => {
    const element = target.closest("[data-action]");
    if (element) act(element.dataset.action, element.dataset.value ?? "");
  });
  for (const type of ["change", "input"]) {
    on(type, ({ target }) => {
      const value = target.type === "checkbox" ? (target.checked ? "on" : "") : target.value;
      if (target.dataset[type]) act(target.dataset[type], (target.dataset.prefix ?? "") + value);
    });
  }
  on("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    act(form.dataset.submit, JSON.stringify(Object.fromEntries(new FormData(form))));
    if (form.hasAttribute("data-clears")) form.reset();
  });
  on("cancel", (event) => event.target.matches("dialog") && act("close_dialog", ""));
  on("keydown", (event) => {
    const busy = "input, textarea, select, dialog, [role=grid]";
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest(busy)) return;
    if (act("key", event.key)) event.preventDefault();
  });
}

export const focusScreen = () => document.querySelector("main").focus({ preventScroll: true });
