import { h } from "../common/dom.js";
import { href } from "../common/state.js";
import { relationRow } from "./relation.js";
import { tree } from "./tree.js";

export function sentenceCard(sentence, context) {
  const pieces = piecesOf(sentence, context.cut);
  const text = h("p.prose.marked", pieces.map((piece) => (piece.element = drawPiece(piece, sentence, context))));
  const emphasise = (relation) => {
    const spans = relation && [...relation.main, ...relation.connective, ...relation.subordinate];
    for (const piece of pieces) piece.element.classList.toggle("faint", Boolean(spans) && !spans.some((span) => covers(span, piece)));
  };
  return h("article.card.sentence", text,
    sentence.words && tree(sentence.words),
    sentence.relations.map((relation) => relationRow(relation, context, emphasise)),
    context.amr && sentence.relations.length === 0 && h("p.relation.hint", "It has no subordinate clause, and so no AMR skeleton."));
}

const covers = ([start, end], piece) => start <= piece.start && piece.end <= end;

/** Cuts a sentence wherever a verb, a connective or a clause starts or ends. Punctuation stays with the piece before it, as its tail. */
function piecesOf({ start, end, verbs, relations }, cut) {
  const edges = [start, end, verbs.map((v) => [v.start, v.end, v.particle ?? []]), relations.map((r) => [r.connective, r.main, r.subordinate])];
  const cuts = [...new Set(edges.flat(Infinity))].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((to, i) => ({ start: cuts[i], end: to, words: cut(cuts[i], to) }));
  pieces.slice(1).forEach((piece, i) => {
    [, pieces[i].tail, piece.words] = piece.words.match(/^((?:[.,;:!?)]|["'”’](?!\p{L}))*)(.*)$/su);
  });
  return pieces;
}

function drawPiece(piece, { verbs, relations }, { inventory }) {
  const { words, tail } = piece;
  const verb = verbs.find((v) => covers([v.start, v.end], piece));
  const isParticle = verbs.some((v) => v.particle && covers(v.particle, piece));
  const joined = relations.filter((r) => r.connective.some((span) => covers(span, piece)));
  const labels = [
    // A participial clause has no connective, so its sense stands under its first words.
    ...relations.filter((r) => (r.connective[0] ?? r.subordinate[0])?.[0] === piece.start).map((r) => h("span.sense", { "data-sense": r.sense }, r.sense)),
    ...(verb?.start === piece.start ? [frameLabel(verb, inventory)] : []),
  ];
  const brackets = (side, isHere) => relations.filter(isHere).map((r) => h(`span.bracket.${side}`, { "data-sense": r.sense }));
  const line = h("span",
    brackets("opens", (r) => r.subordinate[0]?.[0] === piece.start),
    verb || isParticle ? h("b.verb", words) : joined.length > 0 ? h("i.connective", { "data-sense": joined[0].sense }, words) : words,
    brackets("closes", (r) => r.subordinate.at(-1)?.[1] === piece.end),
    tail);
  return labels.length > 0 ? h("span.labelled", line, labels) : line;
}

function frameLabel({ frame, frame_id, score, lemma }, inventory) {
  if (frame === null) return h("span.evoked.none", { title: `${lemma} fits no frame of ${inventory}` }, "no frame");
  return h("a.evoked", { href: href({ view: "frames", inventory, frame: frame_id }), title: `${lemma} evokes ${frame}` },
    frame, " ", h("small", score.toFixed(2)));
}
