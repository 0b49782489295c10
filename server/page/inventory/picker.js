import { get, inventoryPath } from "../common/api.js";
import { choice, searchBox } from "../common/controls.js";
import { h } from "../common/dom.js";
import { region } from "../common/region.js";
import { frameEntry } from "./entry.js";

const OFFERED = 20;

/**
 * Offers the frames that a search finds. Before one, it offers those that have a verb, if one is given, and those most like the frame `besides`.
 * Its type is "radio" for one frame, or "checkbox" for several.
 */
export function framePicker(inventory, besides, type, lemma) {
  const chosen = new Map(); // by id; they stay on offer whatever the search
  const [options, caption] = [h("div.options"), h("p.hint")];
  const option = (frame) => choice(type, {
    name: "frame", checked: chosen.has(frame.id),
    onchange({ target }) {
      if (type === "radio") chosen.clear();
      if (target.checked) chosen.set(frame.id, frame);
      else chosen.delete(frame.id);
    },
  }, frameEntry(frame));

  const show = region(options, {
    load({ search }, signal) {
      const queries = search ? [{ search, sort: "match" }] : [lemma && { lemma }, { near: `#${besides}` }].filter(Boolean);
      return Promise.all(queries.map((query) => get(inventoryPath(inventory, "frames"), { ...query, limit: OFFERED }, signal)));
    },
    draw(replies, { search }) {
      const found = replies.flatMap((reply) => reply.frames).filter(({ id }) => id !== besides);
      const offered = [...new Map([...chosen, ...found.map((frame) => [frame.id, frame])]).values()];
      caption.textContent = search ? "The best matches" : `The frames ${lemma ? `that have ${lemma}, and then those ` : ""}most like this one`;
      return offered.length > 0 ? offered.map(option) : h("p.empty", "No other frame matches.");
    },
  });
  show({});
  return {
    element: h("div.stack.picker", searchBox("Search by verb or frame", { oninput: ({ target }) => show({ search: target.value.trim() }) }), caption, options),
    chosen() {
      if (chosen.size === 0) throw new Error("Choose a frame first.");
      return [...chosen.keys()];
    },
    clear() {
      chosen.clear();
      for (const input of options.querySelectorAll("input")) input.checked = false;
    },
  };
}
