import { fill, h } from "./dom.js";
import { problem } from "./notices.js";
import { refresh, revision } from "./state.js";

export const failure = (error) => problem(error, () => refresh());

/**
 * Returns a function that shows draw(await load(query, signal), query) in an element. It does nothing if that query
 * is shown already. What is there stays until the reply comes, and a newer query aborts an older.
 */
export function region(element, { load, draw, fail = failure, waiting = "Loading…" }) {
  let shown, controller;
  fill(element, h("p.waiting", waiting));
  return async (query = {}) => {
    const wanted = JSON.stringify([revision, query]);
    if (wanted === shown) return;
    controller?.abort();
    [shown, controller, element.ariaBusy] = [wanted, new AbortController(), "true"];
    const { signal } = controller;
    const finish = await load(query, signal).then((reply) => () => draw(reply, query), (error) => () => fail(error));
    if (signal.aborted) return;
    element.ariaBusy = null;
    fill(element, finish());
  };
}
