import { keepText } from "../analyse/text.js";
import { get, inventoryPath } from "../common/api.js";
import { button, pager, select } from "../common/controls.js";
import { h } from "../common/dom.js";
import { number, slicer } from "../common/format.js";
import { roving } from "../common/keyboard.js";
import { failure, region } from "../common/region.js";
import { bind, go, offsetOf } from "../common/state.js";
import { askToMoveExample } from "./corrections.js";

const LINES = 50; // on a page
const CONTEXT = 150; // code points on each side, which is more than any screen shows
const ORDERS = [["", "Most typical first"], ["atypical", "Least typical first"], ["left", "By the words before"], ["right", "By the words after"], ["source", "As in the corpus"]];

export function concordance(inventory) {
  const body = h("div");
  const order = bind(select({ name: "order", "aria-label": "Order of the examples" }, ORDERS), "order", "line");
  const element = h("section.concordance", h("div.heading", h("h3", "Concordance"), order), body);
  const show = region(body, {
    load: ({ frame, ...query }, signal) => get(inventoryPath(inventory, "frames", `#${frame}`, "examples"), { ...query, limit: LINES }, signal),
    draw({ total, examples }, { frame, offset }) {
      [element.hidden, order.hidden] = [false, total === 0];
      if (total === 0) return h("p.hint", "The inventory has no sentences for this. Those that you build keep all of theirs.");
      return [lines(inventory, Number(frame), examples), pager("line", offset, LINES, total)];
    },
    fail(error) {
      element.hidden = error.code === "not_found"; // the frame's pane says so
      return failure(error);
    },
  });
  return { element, update: (state) => show({ frame: state.frame, lemma: state.lemma, sort: state.order, offset: offsetOf(state.line) }) };
}

/** Examples of one frame with their verbs aligned. Each opens into its whole sentence. */
export function lines(inventory, frame, examples) {
  return roving(h("div.lines", examples.map((example, i) => line(inventory, frame, example, `line ${frame} ${i}`))), "summary");
}

/** The button shares the line's key, so after a move the focus is on the line that has taken this one's place. */
function line(inventory, frame, example, key) {
  const { text, start, end, source, offset, typicality, id } = example;
  const cut = slicer(text);
  const verb = () => h("b.verb", cut(start, end));
  return h("details.line",
    h("summary.prose", { "data-key": key },
      h("span.before", h("span", cut(Math.max(start - CONTEXT, 0), start))), h("span.after", verb(), cut(end, end + CONTEXT))),
    h("div.whole",
      h("p.prose", cut(0, start), verb(), cut(end)),
      h("p.hint", `Example ${id}${source && ` · from ${source}, at character ${number(offset + start)}`} · typicality ${typicality.toFixed(2)}`),
      h("div.actions",
        button("Move this example", () => askToMoveExample(inventory, frame, example), { kind: "edit", key }),
        button("Analyse it", () => go({ view: "analyse", inventory, ...keepText(text) })))));
}
