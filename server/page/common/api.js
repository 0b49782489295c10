// Calls of the public API. Paths are relative, so the page works under any prefix.

import { h } from "./dom.js";
import { askForKey, authorization } from "./key.js";
import { encode } from "./state.js";

/** Its message is fit to show. */
class ApiError extends Error {
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

async function send(method, path, { query = {}, body, signal } = {}) {
  const url = `${path}?${encode(query)}`.replace(/\?$/, "");
  for (;;) {
    const sent = authorization();
    const headers = { ...(sent && { Authorization: sent }), ...(body && { "Content-Type": "application/json" }) };
    const response = await fetch(url, { method, headers, signal, body: body && JSON.stringify(body) }).catch(() => {
      throw new ApiError("The server does not answer. Is evoke still running?");
    });
    if (response.ok) return response;
    if (response.status !== 401) {
      const { error } = await response.json().catch(() => ({}));
      throw new ApiError(error?.message ?? `The server answered with status ${response.status}.`, error?.code);
    }
    if (sent === authorization() && !(await askForKey())) throw new ApiError("This server needs its API key.", "unauthorized");
  }
}

export const get = async (path, query, signal) => (await send("GET", path, { query, signal })).json();
export const post = async (path, body, signal) => (await send("POST", path, { body, signal })).json();
export const remove = async (path) => (await send("DELETE", path)).json();

export const inventoryPath = (...parts) => ["v1/inventories", ...parts.map(encodeURIComponent)].join("/");

export async function download(path, name, query, signal) {
  const url = URL.createObjectURL(await (await send("GET", path, { query, signal })).blob());
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
