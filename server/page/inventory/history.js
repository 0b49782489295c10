import { get, inventoryPath } from "../common/api.js";
import { pager } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capitalise } from "../common/format.js";
import { region } from "../common/region.js";
import { offsetOf } from "../common/state.js";
import { undoButton } from "./corrections.js";

const CORRECTIONS = 200; // on a page
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function historyTab(inventory) {
  const element = h("div.page");
  const show = region(element, {
    load: (_, signal) => get(inventoryPath(inventory, "history"), {}, signal),
    draw({ corrections }, { from }) {
      if (corrections.length === 0) return h("p.empty", "No corrections so far. Each one that you make is listed here, and can be undone.");
      const row = (correction) => h("li",
        h("span.figure", correction.number), h("span", capitalise(correction.description)),
        correction === corrections.at(-1) ? undoButton(inventory) : h("span"),
        h("time.hint", { datetime: correction.time }, when.format(new Date(correction.time))));
      return [
        h("p.hint", "Corrections are saved as you make them, and are undone from the last to the first."),
        h("ol.card.history", corrections.toReversed().slice(from, from + CORRECTIONS).map(row)),
        pager("from", from, CORRECTIONS, corrections.length),
      ];
    },
  });
  return { element, update: (state) => show({ from: offsetOf(state.from) }) };
}
