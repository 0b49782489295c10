import { download, inventoryPath } from "../common/api.js";
import { choice, field } from "../common/controls.js";
import { ask } from "../common/dialog.js";
import { h } from "../common/dom.js";
import { announce } from "../common/notices.js";

const formats = {
  csv: { suffix: ".csv", title: "Examples, as CSV", note: "A row for each, with its frame. An inventory can be built from it again." },
  "units-csv": { suffix: "-units.csv", title: "Lexical units, as CSV", note: "A row for each verb of each frame, with the definition and arguments." },
  json: { suffix: ".json", title: "Everything, as JSON", note: "Frames with all their fields and examples." },
};

export const askToExport = (inventory) => ask({
  title: `Export ${inventory}`,
  content: [
    h("div.options", { role: "radiogroup", "aria-label": "Format" }, Object.entries(formats).map(([value, { title, note }], i) =>
      choice("radio", { name: "format", value, checked: i === 0 }, h("strong", title), h("p.hint", note)))),
    field("Most examples for each frame", h("input", { name: "examples", type: "number", min: 0, placeholder: "All" }), "The most typical are kept."),
  ],
  action: "Download",
  busy: "Preparing the file…",
  async submit(values, signal) {
    const format = values.get("format");
    const name = inventory + formats[format].suffix;
    await download(inventoryPath(inventory, "export"), name, { format, examples: values.get("examples") || null }, signal);
    announce(`Exported ${name}`);
  },
});
