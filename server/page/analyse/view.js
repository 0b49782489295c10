import { get, inventoryPath, post } from "../common/api.js";
import { button, pager, select } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { count, slicer } from "../common/format.js";
import { region } from "../common/region.js";
import { amend, bind, offsetOf, refresh, revision } from "../common/state.js";
import { curlPanel } from "./curl.js";
import { sentenceCard } from "./sentence.js";
import { keepText, textOf } from "./text.js";

const SENTENCES = 50; // on a page
const LIVE = 5000; // the longest text that is analysed as it is typed

export function analyseView() {
  let text, timer, latest;
  const typed = () => {
    clearTimeout(timer);
    text = input.value.toWellFormed();
    return { ...keepText(text), from: null };
  };
  const analyse = () => input.isConnected && amend(typed());
  const analyseAgain = () => refresh(typed());
  const input = h("textarea.prose", {
    "aria-label": "Text to analyse", "aria-keyshortcuts": "/", rows: 3, spellcheck: "false", placeholder: "Type or paste English text",
    oninput() {
      clearTimeout(timer);
      if (input.value.length <= LIVE) timer = setTimeout(analyse, 400);
    },
    onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && analyseAgain(),
  });

  const inventories = h("span");
  const showInventories = region(inventories, {
    load: (_, signal) => get(inventoryPath(), {}, signal),
    draw: (reply) => h("label.inline", "Frames from",
      bind(select({ "data-key": "inventory" }, reply.inventories.map(({ name }, i) => [i === 0 ? "" : name, name])), "inventory")),
    fail: () => null, // the analysis will say why
    waiting: "",
  });

  const results = h("div.results");
  const showResults = region(results, {
    async load({ request }) {
      const key = JSON.stringify([revision, request]); // another page, or the AMR, needs no new analysis
      if (latest?.key !== key) {
        latest?.controller.abort();
        const controller = new AbortController();
        latest = { key, controller, reply: post("v1/analyze", request, controller.signal) };
      }
      return latest.reply;
    },
    draw: drawAnalysis,
    waiting: "Analysing…",
  });

  const curl = h("div");
  const toggle = (key, label) => h("label.toggle", bind(h("input", { type: "checkbox", name: key }), key), label);
  return {
    element: h("div.page",
      h("h1", "What happens in this text?"),
      h("p.lead", "Each verb gets the frame that it evokes, and each subordinate clause its relation to the main clause."),
      h("div.card.editor", input, h("div.toolbar",
        button("Analyse", analyseAgain, { kind: "primary" }), inventories,
        h("div.toggles", { role: "group", "aria-label": "Show" }, toggle("tree", "Tree"), toggle("amr", "AMR"), toggle("curl", "curl")))),
      curl, results),
    update(state) {
      if (text !== textOf(state)) input.value = text = textOf(state);
      const request = { texts: [text], inventory: state.inventory, include: state.tree ? ["words"] : undefined };
      fill(curl, state.curl && curlPanel(request));
      showInventories();
      showResults({ request, amr: Boolean(state.amr), from: offsetOf(state.from) });
    },
  };
}

function drawAnalysis({ results: [{ sentences }], inventory, model }, { request, amr, from }) {
  if (sentences.length === 0) return h("p.empty", "Type or paste some English above.");
  const context = { cut: slicer(request.texts[0]), inventory, amr };
  const total = (key) => sentences.reduce((sum, sentence) => sum + sentence[key].length, 0);
  return [
    sentences.slice(from, from + SENTENCES).map((sentence) => sentenceCard(sentence, context)),
    pager("from", from, SENTENCES, sentences.length),
    h("p.hint", `${count(sentences.length, "sentence")}, ${count(total("verbs"), "verb")} and ${count(total("relations"), "relation")}, by ${model}. `,
      "The figure beside a frame is the verb’s likeness to its examples, from 0 to 1."),
  ];
}
