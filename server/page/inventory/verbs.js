import { get, inventoryPath } from "../common/api.js";
import { bar, button, searchBox, select } from "../common/controls.js";
import { h } from "../common/dom.js";
import { count, number, percent } from "../common/format.js";
import { failure, region } from "../common/region.js";
import { bind, href } from "../common/state.js";
import { browser } from "./browser.js";
import { lines } from "./concordance.js";
import { askToMoveVerb } from "./corrections.js";
import { entry, frameNetNote, verbsOf } from "./entry.js";

const SORTS = [["", "Most frequent first"], ["frames", "In most frames first"], ["lemma", "Alphabetically"]];

export function verbsTab(inventory) {
  return browser({
    noun: "verb",
    key: "lemma",
    filters: [
      bind(searchBox("Search for a verb", { "aria-keyshortcuts": "/" }), "search", "from"),
      bind(select({ name: "sort", "aria-label": "Order of the verbs" }, SORTS), "sort", "from"),
    ],
    queryOf: ({ search, sort }) => ({ search, sort }),
    async load(query, signal) {
      const { total, verbs } = await get(inventoryPath(inventory, "verbs"), query, signal);
      return { total, entries: verbs.map((verb) => ({ value: verb.lemma, content: entry(verb.lemma, verb.count, `in ${count(verb.frames, "frame")}`) })) };
    },
    detail: divisionPane(inventory),
  });
}

function divisionPane(inventory) {
  const element = h("div.about");
  const show = region(element, {
    load: ({ lemma }, signal) => get(inventoryPath(inventory, "verbs", lemma), {}, signal),
    draw: (division) => [
      h("header", h("div", h("h2", division.lemma), h("p.hint", `${count(division.count, "use")} in ${count(division.shares.length, "frame")}`))),
      division.shares.map((share) => drawShare(inventory, division, share)),
    ],
    fail: (error) => (error.code === "not_found" ? h("p.empty", "No frame has this verb now.") : failure(error)),
  });
  return {
    element,
    update({ lemma }) {
      element.hidden = !lemma;
      if (lemma) show({ lemma });
    },
  };
}

function drawShare(inventory, { lemma, count: total }, { frame, count: uses, examples }) {
  return h("section.share",
    h("div.heading",
      h("div.portion", h("strong", percent(uses / total)), bar(uses / total), h("span.hint", number(uses))),
      h("div",
        h("a", { href: href({ view: "frames", inventory, frame: frame.id, lemma }) }, h("strong", frame.name)), " ", frameNetNote(frame),
        frame.lexical_units.length > 1 && h("p.hint", verbsOf(frame))),
      button("Move", () => askToMoveVerb(inventory, frame, lemma), { kind: "edit", key: `move ${frame.id}`, "aria-label": `Move ${lemma} out of ${frame.name}` })),
    examples.length > 0 && lines(inventory, frame.id, examples));
}
