import { get, inventoryPath } from "../common/api.js";
import { button, searchBox } from "../common/controls.js";
import { h } from "../common/dom.js";
import { count } from "../common/format.js";
import { reporting } from "../common/notices.js";
import { region } from "../common/region.js";
import { bind, go, state } from "../common/state.js";
import { OPENING } from "../inventory/entry.js";
import { framePane } from "../inventory/frame.js";
import { plot } from "./plot.js";

const MOST_FOUND = 300;

export function mapTab(inventory) {
  const open = (frame) => go({ ...state(), frame, ...OPENING });
  const map = plot(open);
  const [status, matches] = [h("div.map-status"), h("span.hint", { role: "status" })];
  const find = (search, limit, signal) => get(inventoryPath(inventory, "frames"), { search, sort: "match", limit }, signal);

  const showMap = region(status, {
    load: () => get(inventoryPath(inventory, "map")), // never aborted, so that the server keeps the layout for next time
    draw({ frames }) {
      map.show(frames);
      return frames.length === 0 && h("p.empty", "The inventory has no frames.");
    },
    waiting: "Laying out the frames. The first time, thousands of them take some seconds…",
  });
  const showMatches = region(matches, {
    load: async ({ search }, signal) => search && find(search, MOST_FOUND, signal),
    draw(reply) {
      map.mark(reply && new Set(reply.frames.map((frame) => frame.id)));
      return reply && count(reply.total, "frame");
    },
    waiting: "",
  });
  const search = searchBox("Find a verb or frame", {
    "aria-keyshortcuts": "/",
    onkeydown: reporting(async ({ key }) => {
      if (key !== "Enter" || !search.value) return;
      map.element.focus();
      const [best] = (await find(search.value, 1)).frames;
      if (!best) return;
      open(best.id);
      map.approach(best.id);
    }),
  });

  const detail = framePane(inventory);
  const prompt = h("p.empty", "Frames that lie close have similar meanings. Choose one to read it, drag to pan, and scroll or pinch to zoom.");
  const control = (label, name, shortcut, onclick) => button(label, onclick, { shortcut, "aria-label": name, title: name });
  return {
    element: h("div.map-tab",
      h("section.map", { "aria-label": "Map" }, map.element, status,
        h("div.map-search", bind(search, "search"), matches),
        h("div.map-zoom", control("+", "Zoom in", "+", () => map.zoom(1.6)), control("−", "Zoom out", "-", () => map.zoom(1 / 1.6)), control("Fit", "Show the whole map", "0", map.fit)),
        h("p.legend.hint", h("span.known", "frame"), h("span.new", "new to FrameNet"), h("span", "larger: more uses"))),
      h("section.detail", { "aria-label": "The chosen frame" }, prompt, detail.element)),
    update(now) {
      prompt.hidden = Boolean(now.frame);
      map.select(Number(now.frame));
      showMap();
      showMatches({ search: now.search });
      detail.update(now);
    },
  };
}
