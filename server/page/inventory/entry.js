import { h } from "../common/dom.js";
import { number } from "../common/format.js";

/** The change of state that shows a whole frame, from its first example. */
export const OPENING = { lemma: null, line: null };

/** A row of a list: a name, a figure, and a line below them. */
export function entry(name, figure, ...note) {
  return h("span.entry", h("strong", name), h("span.figure", number(figure)), h("span.hint", note));
}

export function frameEntry(frame) {
  return entry(frame.name, frame.size, frame.new && [h("span.badge.new", "new"), " "], verbsOf(frame));
}

export const counted = (word, n) => h("span", word, " ", h("small", number(n)));

export const verbsOf = (frame) => frame.lexical_units.slice(0, 8).map((unit) => unit.lemma).join(", ") || "no verbs";

/** How a frame stands to FrameNet, where that says anything. */
export function frameNetNote({ new: isNew, framenet, name }) {
  if (isNew) return h("span.badge.new", "new to FrameNet");
  return framenet && framenet !== name && h("span.badge", `near FrameNet’s ${framenet}`);
}
