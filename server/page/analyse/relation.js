import { bar } from "../common/controls.js";
import { h } from "../common/dom.js";
import { percent } from "../common/format.js";

const inWords = { COND: "condition", CONC: "concession" };

/** emphasise is told the relation while the pointer is on it, and then null. */
export function relationRow(relation, { cut, amr }, emphasise) {
  const words = (spans) => spans.map(([start, end]) => cut(start, end)).join(" … ");
  const fact = (name, ...value) => [h("dt", name), h("dd", value)];
  return h("div.relation", { "data-sense": relation.sense, onpointerenter: () => emphasise(relation), onpointerleave: () => emphasise(null) },
    h("span.sense", { title: inWords[relation.sense] }, relation.sense),
    h("dl.facts",
      fact("main", words(relation.main)),
      fact("subordinate", h("i.connective", words(relation.connective)), " ", words(relation.subordinate)),
      amr && [fact("skeleton", h("code", relation.skeleton)), fact("AMR", h("code", relation.amr))]),
    probabilities(relation));
}

function probabilities({ probabilities, construction }) {
  const ranked = Object.entries(probabilities).sort(([, a], [, b]) => b - a);
  if (ranked.length === 1) return h("p.hint", "The construction ", h("i", construction), " has one sense");
  return h("ul.probabilities", { "aria-label": "Probabilities" },
    ranked.map(([sense, p]) => h("li", { "data-sense": sense }, h("span", sense), bar(p), h("span.figure", percent(p)))));
}
