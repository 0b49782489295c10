import { get, inventoryPath } from "../common/api.js";
import { bar, button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { count, number } from "../common/format.js";
import { roving } from "../common/keyboard.js";
import { reporting } from "../common/notices.js";
import { failure, region } from "../common/region.js";
import { href, link } from "../common/state.js";
import { concordance } from "./concordance.js";
import { askToDefine, askToMerge, askToMoveVerb, askToRename, askToSplit, deleteFrame } from "./corrections.js";
import { frameNetNote } from "./entry.js";

/** What no longer holds once another frame is opened. */
export const OPENING = { lemma: null, line: null };

const TOP = 5; // of each kind of argument get a bar

export function framePane(inventory) {
  const [about, examples] = [h("div.about"), concordance(inventory)];
  const element = h("div", about, examples.element);
  const show = region(about, {
    load: ({ frame, lemma }, signal) => get(inventoryPath(inventory, "frames", `#${frame}`), { lemma, limit: 0 }, signal),
    draw: (frame, { lemma }) => [heading(inventory, frame), verbs(inventory, frame, lemma), argumentsOf(frame)],
    fail: (error) => (error.code === "not_found" ? h("p.empty", "This frame is not in the inventory now. It may have been merged, deleted or undone.") : failure(error)),
  });
  return {
    element,
    update(state) {
      element.hidden = !state.frame;
      if (!state.frame) return;
      show({ frame: state.frame, lemma: state.lemma });
      examples.update(state);
    },
  };
}

function heading(inventory, frame) {
  const action = (label, shortcut, act) => button(label, reporting(() => act(inventory, frame)), { shortcut, title: `Key: ${shortcut}` });
  return h("header",
    h("div", h("h2", frame.name),
      h("p.hint", `Frame ${frame.id} · ${count(frame.size, "use")} of ${count(frame.lexical_units.length, "verb")} `, frameNetNote(frame))),
    h("div.actions.edit", action("Rename", "R", askToRename), action("Define", "D", askToDefine), action("Merge", "M", askToMerge),
      action("Split", "S", askToSplit), action("Delete", "Delete", deleteFrame)),
    frame.definition && h("p.prose.definition", frame.definition));
}

function verbs(inventory, frame, chosen) {
  const chip = (lemma, label, n) => h("li", link({ lemma, line: null }, { class: "chip", current: "lemma", "data-key": `verb ${lemma}` }, label, " ", h("small", number(n))));
  return h("section", h("h3", "Verbs"),
    roving(h("ul.chips", chip(null, "All", frame.size), frame.lexical_units.map((unit) => chip(unit.lemma, unit.lemma, unit.count))), "a"),
    h("div.actions.verb-actions", chosen ? [
      button(`Move ${chosen} to another frame`, () => askToMoveVerb(inventory, frame, chosen), { kind: "edit", shortcut: "V" }),
      h("a.button", { href: href({ view: "verbs", inventory, lemma: chosen, frame: frame.id }) }, `How ${chosen} divides among frames`),
    ] : null));
}

function argumentsOf({ subjects, objects, prepositions }) {
  const kinds = Object.entries({ Subjects: subjects, Objects: objects, Prepositions: prepositions });
  if (kinds.every(([, counts]) => counts.length === 0)) return null;
  const rows = (counts, most) => h("ul", counts.map(({ word, count: n }) => h("li", h("span", word), bar(n / most), h("span.figure", number(n)))));
  return h("div.arguments", kinds.map(([title, counts]) => h("section", h("h3", title),
    counts.length === 0 ? h("p.hint", "None") : rows(counts.slice(0, TOP), counts[0].count),
    counts.length > TOP && h("p.hint", counts.slice(TOP).map(({ word, count: n }) => `${word}\u00a0${number(n)}`).join(", ")))));
}
