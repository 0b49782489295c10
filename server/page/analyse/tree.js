// A dependency tree, as arcs over the words.

import { h, svg } from "../common/dom.js";

const [LEVEL, GAP, MARGIN] = [26, 18, 12];
const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text, size) {
  ruler.font = `${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

/** Each arc lies one level above the highest that it spans. */
function arcsOf(words) {
  const arcs = words.map(({ head, deprel }, to) => ({ from: head - 1, to, deprel, left: Math.min(head - 1, to), right: Math.max(head - 1, to) }))
    .filter((arc) => arc.from >= 0)
    .sort((a, b) => a.right - a.left - (b.right - b.left));
  const heights = words.map(() => 0); // over the gap after each word
  for (const arc of arcs) {
    arc.level = 1 + Math.max(...heights.slice(arc.left, arc.right));
    heights.fill(arc.level, arc.left, arc.right);
  }
  return arcs;
}

/** The middle of each word, far enough from the last for both words and for the label of any arc between. */
function placesOf(words, arcs) {
  const halves = words.map((word) => Math.max(widthOf(word.form, 15), widthOf(word.upos, 11)) / 2);
  const places = [];
  words.forEach((_, i) => {
    const afterWord = (i > 0 ? places[i - 1] + halves[i - 1] + GAP : MARGIN) + halves[i];
    const afterLabels = arcs.filter((arc) => arc.right === i).map((arc) => places[arc.left] + widthOf(arc.deprel, 11) + 28);
    places.push(Math.max(afterWord, ...afterLabels));
  });
  return { places, width: places.at(-1) + halves.at(-1) + MARGIN };
}

export function tree(words) {
  const arcs = arcsOf(words);
  const { places, width } = placesOf(words, arcs);
  const ground = LEVEL * (Math.max(0, ...arcs.map((arc) => arc.level)) + 1);
  const arrow = (x) => svg("path.arrow", { d: `M${x} ${ground}l-3.5 -7h7z` });
  const drawArc = ({ from, to, level, deprel }) => {
    const way = Math.sign(to - from);
    const [start, end, top, r] = [places[from] + 6 * way, places[to], ground - LEVEL * level, 8];
    return svg("g.arc",
      svg("path", { d: `M${start} ${ground}V${top + r}q0 ${-r} ${r * way} ${-r}H${end - r * way}q${r * way} 0 ${r * way} ${r}V${ground - 6}` }),
      arrow(end), svg("text", { x: (start + end) / 2, y: top - 4 }, deprel));
  };
  const drawWord = ({ form, lemma, upos, feats, head }, i) => svg("g",
    svg("title", [lemma, feats].filter(Boolean).join(" · ")),
    svg("text.form", { x: places[i], y: ground + 18 }, form),
    svg("text", { x: places[i], y: ground + 35 }, upos),
    head === 0 && svg("g.arc", svg("path", { d: `M${places[i]} 16V${ground - 6}` }), arrow(places[i]), svg("text", { x: places[i], y: 11 }, "root")));
  const spoken = arcs.map((arc) => `${words[arc.to].form} is ${arc.deprel} of ${words[arc.from].form}`).join("; ");
  return h("div.tree", { tabindex: 0, role: "img", "aria-label": `Dependency tree: ${spoken}` },
    svg("svg", { width, height: ground + 42 }, arcs.map(drawArc), words.map(drawWord)));
}
