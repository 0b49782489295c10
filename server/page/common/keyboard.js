import { button } from "./controls.js";
import { open } from "./dialog.js";
import { h } from "./dom.js";

const shortcuts = [
  ["/", "Search; Enter then opens the first match"],
  ["J K", "Next and previous frame or verb"],
  ["↑ ↓", "Move within a list or the concordance"],
  ["R", "Rename the frame"],
  ["D", "Define it"],
  ["M", "Merge others into it"],
  ["S", "Split it"],
  ["Delete", "Delete it"],
  ["V", "Move the chosen verb to another frame"],
  ["Ctrl Z", "Undo the last correction"],
  ["E", "Export"],
  ["Ctrl Enter", "Send a form"],
  ["+ − 0", "On the map: zoom in, out, and to the whole"],
  ["← → ↑ ↓", "On the map: pan. Enter opens the frame in the middle"],
];

export function showShortcuts() {
  open("Keys", (close) => h("div.stack",
    h("dl.facts", shortcuts.map(([keys, effect]) => [h("dt", keys.split(" ").map((key) => h("kbd", key))), h("dd", effect)])),
    h("div.actions", button("Close", close))));
}

const visible = (selector) => [...document.querySelectorAll(selector)].find((element) => element.checkVisibility());

function step(by) {
  const entries = [...(visible(".entries")?.querySelectorAll("a") ?? [])];
  const next = entries[entries.findIndex((a) => a.ariaCurrent) + by];
  next?.focus();
  next?.click();
}

/** A key works the visible control that has it in aria-keyshortcuts. */
export function listenForShortcuts() {
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("textarea, select, input:not([type=checkbox])");
    if (isTyping && event.key === "Escape" && !event.target.closest("dialog")) event.target.blur(); // so that the other keys work
    if (isTyping || event.altKey || event.defaultPrevented || visible("dialog[open]")) return;
    const name = (event.ctrlKey || event.metaKey ? "Control+" : "") + event.key;
    if (name === "j" || name === "k") return step(name === "j" ? 1 : -1);
    if (event.repeat || name === "Control+Z") return; // a held key must not undo or delete twice, and with Shift it means redo
    const control = visible(`[aria-keyshortcuts="${CSS.escape(name)}" i]`);
    if (!control || control.closest("[aria-busy]")) return; // which is of the frame that the user has just left
    event.preventDefault();
    if (control.type === "button") return control.click();
    control.focus();
    if (control.type === "search") control.select();
  });
}

/** Makes a long list one stop for Tab, within which the arrow keys move. */
export function roving(list, selector) {
  const items = [...list.querySelectorAll(selector)];
  const makeStop = (stop) => items.forEach((item) => (item.tabIndex = item === stop ? 0 : -1));
  makeStop(items.find((item) => item.ariaCurrent) ?? items[0]);
  list.addEventListener("focusin", ({ target }) => items.includes(target) && makeStop(target));
  list.addEventListener("keydown", (event) => {
    const at = items.indexOf(event.target);
    const to = { ArrowUp: at - 1, ArrowLeft: at - 1, ArrowDown: at + 1, ArrowRight: at + 1, Home: 0, End: items.length - 1 }[event.key];
    if (at < 0 || to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    items[to]?.focus();
  });
  return list;
}
