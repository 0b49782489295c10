import { get, inventoryPath } from "../common/api.js";
import { choice, searchBox } from "../common/controls.js";
import { h } from "../common/dom.js";
import { region } from "../common/region.js";
import { frameEntry } from "./entry.js";

const OFFERED = 20;

/** Offers the frames most like one, or those that a search finds. Its type is "radio" for one, or "checkbox" for several. */
export function framePicker(inventory, besides, type) {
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
    load: ({ search }, signal) => get(inventoryPath(inventory, "frames"), { limit: OFFERED, ...(search ? { search, sort: "match" } : { near: `#${besides}` }) }, signal),
    draw({ frames }, { search }) {
      const offered = [...chosen.values(), ...frames.filter(({ id }) => id !== besides && !chosen.has(id))];
      caption.textContent = search ? "The best matches" : "The frames most like this one";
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
