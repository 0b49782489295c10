// The state is the pairs in the URL's hash, so reloading, Back and bookmarks need nothing more.

import { h } from "./dom.js";

let render;

/** Grows whenever the server's data has changed. */
export let revision = 0;

export const state = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** A state or a query, without the values that are null or undefined. */
export const encode = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value !== null && value !== undefined));

export const href = (values) => `#${encode(values)}`;

export const offsetOf = (text) => Math.max(Number.parseInt(text, 10) || 0, 0);

function changed() {
  const now = state();
  render(now);
  for (const element of document.querySelectorAll("[data-follows]")) element.follow(now);
}

export function watch(callback) {
  render = callback;
  addEventListener("popstate", changed); // unlike hashchange, it comes before the next click
  changed();
}

export function go(values) {
  history.pushState(null, "", href(values));
  changed();
}

/** Changes part of the state, without a step for Back. */
export function amend(changes) {
  history.replaceState(null, "", href({ ...state(), ...changes }));
  changed();
}

/** Loads again whatever is shown. */
export function refresh(changes = {}) {
  revision++;
  amend(changes);
}

function following(element, follow) {
  Object.assign(element, { follow }).toggleAttribute("data-follows");
  follow(state());
  return element;
}

/** A link that changes part of the state. It is marked as current while the key named by `current` has its value. */
export function link(changes, { current, ...attributes }, ...children) {
  const a = h("a", attributes, children);
  return following(a, (now) => {
    a.href = href({ ...now, ...changes });
    if (current) a.ariaCurrent = String(changes[current] ?? "") === (now[current] ?? "") ? "true" : null;
  });
}

/** Ties a control to a key of the state. A change also drops the keys in `resets`. */
export function bind(control, key, ...resets) {
  const isCheckbox = control.type === "checkbox";
  let known, timer;
  const send = () => {
    known = isCheckbox ? (control.checked ? "true" : "") : control.value;
    if (control.isConnected) amend({ [key]: known || null, ...Object.fromEntries(resets.map((name) => [name, null])) });
  };
  control.addEventListener("input", () => {
    clearTimeout(timer);
    if (control.type === "search") timer = setTimeout(send, 150);
    else send();
  });
  return following(control, (now) => {
    if (known === (now[key] ?? "")) return; // and so keep what has been typed since
    known = now[key] ?? "";
    control[isCheckbox ? "checked" : "value"] = known;
  });
}
