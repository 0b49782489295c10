import { get, inventoryPath, post, remove } from "../common/api.js";
import { button } from "../common/controls.js";
import { ask, form } from "../common/dialog.js";
import { h } from "../common/dom.js";
import { capitalise, count } from "../common/format.js";
import { announce, reporting } from "../common/notices.js";
import { region } from "../common/region.js";
import { go } from "../common/state.js";
import { fileChooser } from "../discover/files.js";
import { follow } from "../discover/jobs.js";

const section = (title, note, ...content) => h("section.card.padded.stack", h("h2", title), note && h("p.hint", note), content);

export function manageTab(inventory) {
  const about = h("div");
  const show = region(about, {
    load: (_, signal) => Promise.all([get(inventoryPath(inventory), {}, signal), get(inventoryPath(), {}, signal)]),
    draw: ([summary, all]) => section("About", null, facts(summary), summary.read_only && h("p", whyReadOnly(inventory, all))),
  });
  return {
    element: h("div.page.stack", about, h("div.stack.edit",
      section("Add files", "New verbs join the frames that they fit, and the rest make new frames. It counts as one correction.", addForm(inventory)),
      section("Reembed", "Makes the vectors again from the examples, for an inventory that another model built. Frames and history stay.",
        h("div", button("Reembed", reporting(async () => void follow(await post(inventoryPath(inventory, "reembed"))))))),
      section("Remove", "Deletes the inventory’s file from the server.",
        h("div", button("Remove this inventory", () => askToRemove(inventory), { kind: "danger" }))))),
    update: () => show(),
  };
}

function facts({ vectors, settings, corrections }) {
  const rows = { model: vectors.model, method: settings.method ?? "from labels", granularity: settings.granularity, history: count(corrections, "correction") };
  return h("dl.facts", Object.entries(rows).map(([name, value]) => value && [h("dt", name), h("dd", value)]));
}

function whyReadOnly(inventory, { inventories: [builtIn], why_read_only }) {
  if (inventory === builtIn.name) {
    return ["It is built in, so it has no sentences and cannot be corrected. Build your own under Discover, or make a copy in the server’s folder of inventories: ",
      h("code", `evoke frames strip ${inventory} -o mine.evoke`)];
  }
  return `${capitalise(why_read_only ?? "its file is read-only: give the server’s user the permission to write it")}.`;
}

function addForm(inventory) {
  const files = fileChooser();
  return form({
    content: files.element,
    action: "Add",
    busy: "Sending…",
    async submit(values) {
      follow(await post(inventoryPath(inventory, "add"), await files.read(values)));
      files.clear();
    },
  });
}

const askToRemove = (inventory) => ask({
  title: `Remove ${inventory}?`,
  content: h("p", "Its frames, examples and corrections go for good. This cannot be undone, so export what you need first."),
  action: "Remove for good",
  danger: true,
  async submit() {
    await remove(inventoryPath(inventory));
    go({ view: "discover" });
    announce(`Removed ${inventory}`);
  },
});
