// The API key stays in this tab's storage, and never enters the URL.

import { field } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";

const ITEM = "evoke.key";
let asking;

/** The header's value, as bytes of UTF-8, or null before a key has been given. */
export function authorization() {
  const key = sessionStorage.getItem(ITEM);
  return key && `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}`;
}

/** Resolves to whether a key was given. Requests that fail together share one question. */
export function askForKey() {
  asking ??= ask({
    title: authorization() ? "The server refused that key" : "This server needs a key",
    content: field("API key", h("input", { name: "key", type: "password", required: true, autocomplete: "off" }),
      "It is the value of EVOKE_API_KEY where the server runs. This tab keeps it until it is closed."),
    action: "Use this key",
    submit: (values) => sessionStorage.setItem(ITEM, values.get("key").trim()),
  }).finally(() => (asking = null));
  return asking;
}
