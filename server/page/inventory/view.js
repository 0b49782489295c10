import { get, inventoryPath } from "../common/api.js";
import { button } from "../common/controls.js";
import { h, slot } from "../common/dom.js";
import { count } from "../common/format.js";
import { failure, region } from "../common/region.js";
import { href, link } from "../common/state.js";
import { mapTab } from "../map/view.js";
import { undoButton } from "./corrections.js";
import { askToExport } from "./export.js";
import { framesTab } from "./frames.js";
import { historyTab } from "./history.js";
import { manageTab } from "./manage.js";
import { verbsTab } from "./verbs.js";

const tabs = {
  frames: ["Frames", framesTab],
  verbs: ["Verbs", verbsTab],
  map: ["Map", mapTab],
  history: ["History", historyTab],
  manage: ["Manage", manageTab],
};

export const isInventoryTab = (view) => Object.hasOwn(tabs, view);

/** Controls of the class "edit" are shown only within an inventory that is known to be writable. */
export function inventoryView(name) {
  const [head, body] = [h("div.inventory-head"), h("div.inventory-body")];
  const nav = h("nav.tabs", { "aria-label": "Views of the inventory" }, Object.entries(tabs).map(([view, [label]]) =>
    link({ view, search: null, sort: null, new: null, from: null, line: null, ...(view !== "verbs" && { lemma: null }) }, { current: "view" }, label)));
  const element = h("div.inventory", head, nav, body);
  const title = h("h1", h("a", { href: href({ view: "discover" }) }, "Inventories"), h("span", { "aria-hidden": "true" }, " / "), name);

  const showHead = region(head, {
    load: (_, signal) => get(inventoryPath(name), {}, signal),
    draw(summary) {
      element.classList.toggle("writable", !summary.read_only);
      nav.hidden = body.hidden = false;
      return [
        h("div", title, h("p.hint", `${count(summary.frames, "frame")} · ${count(summary.examples, "example")} `,
          summary.read_only && link({ view: "manage" }, { class: "badge" }, "read-only: why?"))),
        h("div.actions",
          undoButton(name, { shortcut: "Control+Z", "aria-disabled": summary.corrections === 0 && "true" }),
          h("a.button", { href: href({ view: "analyse", inventory: name }), title: "Analyse a text with these frames" }, "Try on a text"),
          button("Export", () => askToExport(name), { shortcut: "E" })),
      ];
    },
    fail(error) {
      nav.hidden = body.hidden = true;
      return h("div.stack", title, failure(error));
    },
  });
  const showTab = slot(body);
  return {
    element,
    update(state) {
      showHead();
      showTab(state.view, () => tabs[state.view][1](name), state);
    },
  };
}
