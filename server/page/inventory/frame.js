import { get, inventoryPath } from "../common/api.js";
import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { count } from "../common/format.js";
import { roving } from "../common/keyboard.js";
import { reporting } from "../common/notices.js";
import { failure, region } from "../common/region.js";
import { href, link } from "../common/state.js";
import { concordance } from "./concordance.js";
import { askToDefine, askToMerge, askToMoveVerb, askToRename, askToSplit, deleteFrame } from "./corrections.js";
import { counted, frameNetNote } from "./entry.js";

const SAMPLE = 2000; // of a large frame's examples, in which its arguments are counted

export function framePane(inventory) {
  const [about, examples] = [h("div.about"), concordance(inventory)];
  const element = h("div", about, examples.element);
  const show = region(about, {
    load: ({ frame, lemma }, signal) => get(inventoryPath(inventory, "frames", `#${frame}`), { lemma, limit: 0, sample: SAMPLE }, signal),
    draw: (frame, { lemma }) => [heading(inventory, frame), h("dl.facts.usage", verbs(inventory, frame, lemma), argumentsOf(frame), sampleNote(frame))],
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
  const chip = (lemma, n) => h("li", link({ lemma, line: null }, { class: "chip", current: "lemma", "data-key": `verb ${lemma}` }, counted(lemma ?? "All", n)));
  const chips = roving(h("ul.chips", chip(null, frame.size), frame.lexical_units.map((unit) => chip(unit.lemma, unit.count))), "a");
  requestAnimationFrame(() => (chips.scrollTop = chips.querySelector("[aria-current]")?.offsetTop - chips.clientHeight / 2)); // once it has a size
  return [h("dt", "Verbs"), h("dd", chips,
    chosen && h("div.actions",
      button(`Move ${chosen} to another frame`, () => askToMoveVerb(inventory, frame, chosen), { kind: "edit", shortcut: "V" }),
      h("a.button", { href: href({ view: "verbs", inventory, lemma: chosen, frame: frame.id }) }, `How ${chosen} divides among frames`)))];
}

function argumentsOf({ subjects, objects, prepositions }) {
  return Object.entries({ Subjects: subjects, Objects: objects, Prepositions: prepositions })
    .filter(([, counts]) => counts.length > 0)
    .map(([title, counts]) => [h("dt", title), h("dd.arguments", counts.map(({ word, count: n }) => counted(word, n)))]);
}

const sampleNote = ({ one_in }) => one_in && [h("dt", "Counted in"), h("dd.hint", `one example of every ${one_in}`)];
