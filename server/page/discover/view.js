import { get, inventoryPath, post } from "../common/api.js";
import { choice, field, select } from "../common/controls.js";
import { form } from "../common/dialog.js";
import { fill, h } from "../common/dom.js";
import { capitalise, count } from "../common/format.js";
import { region } from "../common/region.js";
import { href } from "../common/state.js";
import { fileChooser } from "./files.js";
import { follow } from "./jobs.js";

export function discoverView() {
  const [builder, list] = [h("div"), h("div")];
  const buildForm = newBuildForm();
  const show = region(list, {
    load: (_, signal) => get(inventoryPath(), {}, signal),
    draw(reply) {
      if (!builder.contains(buildForm) || reply.read_only) fill(builder, reply.read_only ? cannotBuild(reply.why_read_only) : buildForm);
      return [
        h("ul.inventories", reply.inventories.map(inventoryCard)),
        reply.unreadable?.map((why) => h("p.hint", `Left out: ${why}`)),
      ];
    },
  });
  return {
    element: h("div.page",
      h("h1", "Discover the frames of a corpus"),
      h("p.lead", "evoke finds every verb in your files, and groups its uses into frames. The result is an inventory, for you to read, correct and export."),
      h("div.discover", h("section", h("h2", "New inventory"), builder), h("section", h("h2", "Inventories"), list))),
    update: () => show(),
  };
}

function inventoryCard({ name, frames, examples, corrections, read_only }, i) {
  const facts = [count(frames, "frame"), examples > 0 ? count(examples, "example") : "no examples", corrections > 0 && count(corrections, "correction")];
  return h("li", h("a.card", { href: href({ view: "frames", inventory: name }), "data-key": name },
    h("strong", name), read_only && h("span.badge", i === 0 ? "built in" : "read-only"), h("span.hint", facts.filter(Boolean).join(" · "))));
}

function cannotBuild(why) {
  return h("div.card.padded.stack",
    h("strong", "No inventory can be built here"),
    h("p", capitalise(why).split(/(--[\w-]+)/).map((part, i) => (i % 2 ? h("code.flag", part) : part)), "."),
    h("p.hint", "You can still read and export those that there are. To build your own, start a server on your machine:"),
    h("code", "evoke serve --inventories inventories"));
}

/** A file's name, cut down to what an inventory's may have. */
const nameAfter = (file) => file.name.replace(/(\.\w+)?(\.gz)?$/, "").replace(/[^\p{L}\p{M}\p{N}_. -]+/gu, " ").replace(/^[\p{M}. -]+/u, "").slice(0, 50).trim();

function newBuildForm() {
  const name = h("input", { name: "name", required: true, maxlength: 50, autocomplete: "off" });
  const files = fileChooser((first) => (name.value ||= nameAfter(first)),
    field("Granularity", select({ name: "granularity" }, [["", "Usual"], [0.1, "Coarsest"], [0.4, "Coarser"], [2.5, "Finer"], [10, "Finest"]]), "Finer gives more and smaller frames."),
    choice("checkbox", { name: "labelled" }, "The rows are marked verbs with a frame each: keep those frames"));
  const element = form({
    content: [files.element, field("Name", name)],
    action: "Build inventory",
    busy: "Sending…",
    async submit(values) {
      const settings = values.has("labelled") ? { labelled: true } : { granularity: Number(values.get("granularity")) || undefined };
      follow(await post(inventoryPath(), { name: name.value.trim(), ...settings, ...(await files.read(values)) }));
      element.reset();
      files.clear();
    },
  });
  return h("div.card.padded", element);
}
