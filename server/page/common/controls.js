import { h } from "./dom.js";
import { number } from "./format.js";
import { link } from "./state.js";

/** A shortcut is written as in aria-keyshortcuts. */
export function button(label, onclick, { kind = "", shortcut, key = label, ...attributes } = {}) {
  return h("button", { type: "button", class: kind, onclick, "data-key": key, "aria-keyshortcuts": shortcut, ...attributes }, label);
}

export function field(label, control, hint) {
  return h("label.field", h("span.label", label), control, hint && h("span.hint", hint));
}

export function choice(type, attributes, ...label) {
  return h("label.choice", h("input", { type, ...attributes }), h("span", label));
}

/** The options are pairs of a value and a label. */
export function select(attributes, options) {
  return h("select", attributes, options.map(([value, label]) => h("option", { value }, label)));
}

export function searchBox(label, attributes) {
  return h("input", { type: "search", placeholder: label, "aria-label": label, autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
}

/** A bar that only repeats a figure which stands beside it. */
export function bar(share) {
  return h("span.bar", { "aria-hidden": "true", "--share": share });
}

/** Links to the pages around the one that starts at offset, which the state keeps under key. */
export function pager(key, offset, size, total) {
  if (offset === 0 && total <= size) return null;
  const onclick = ({ target }) => target.closest(".pager").parentElement.scrollIntoView();
  const step = (label, to, possible) =>
    possible ? link({ [key]: to || null }, { class: "button", "data-key": label, onclick }, label) : h("span.button", { "aria-disabled": "true" }, label);
  return h("nav.pager", { "aria-label": "Pages" },
    step("Previous", Math.max(Math.min(offset, total) - size, 0), offset > 0),
    h("span", offset < total ? `${number(offset + 1)}–${number(Math.min(offset + size, total))} of ${number(total)}` : "Past the end"),
    step("Next", offset + size, offset + size < total));
}
