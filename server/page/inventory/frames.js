import { get, inventoryPath } from "../common/api.js";
import { searchBox, select } from "../common/controls.js";
import { h } from "../common/dom.js";
import { bind } from "../common/state.js";
import { browser } from "./browser.js";
import { frameEntry, OPENING } from "./entry.js";
import { framePane } from "./frame.js";

const SORTS = [["", "Largest first"], ["smallest", "Smallest first"], ["name", "By name"], ["verbs", "Most verbs first"], ["newest", "Last made first"]];

export function framesTab(inventory) {
  return browser({
    noun: "frame",
    key: "frame",
    opening: OPENING,
    filters: [
      bind(searchBox("Search by verb or frame", { "aria-keyshortcuts": "/" }), "search", "from"),
      bind(select({ name: "sort", "aria-label": "Order of the frames" }, SORTS), "sort", "from"),
      h("label.toggle", bind(h("input", { type: "checkbox", name: "new" }), "new", "from"), "New to FrameNet"),
    ],
    queryOf: ({ search, sort, new: isNew }) => ({ search, sort, new: isNew }),
    async load(query, signal) {
      const { total, frames } = await get(inventoryPath(inventory, "frames"), query, signal);
      return { total, entries: frames.map((frame) => ({ value: frame.id, content: frameEntry(frame) })) };
    },
    detail: framePane(inventory),
  });
}
