// Files go to the server as they are, and its readers parse them.

import { get } from "../common/api.js";
import { button, field, select } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { bytes } from "../common/format.js";

const ENCODINGS = ["windows-1252", "iso-8859-15", "macintosh", "utf-16le", "utf-16be"];

/** A drop zone with the settings of reading, and any others. onAdd is told the first of each lot of files. */
export function fileChooser(onAdd, ...settings) {
  let files = [];
  const list = h("ul.files");
  const choose = (chosen) => {
    files = chosen;
    fill(list, files.map((file) => h("li", h("span", file.name), h("span.hint", bytes(file.size)),
      button("×", () => choose(files.filter((f) => f !== file)), { kind: "plain", "aria-label": `Leave out ${file.name}` }))));
  };
  const add = (more) => {
    const isSame = (a, b) => a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;
    choose([...files, ...more.filter((file) => !files.some((f) => isSame(f, file)))]);
    if (more.length > 0) onAdd?.(more[0]);
  };
  const input = h("input.unseen", {
    type: "file", multiple: true,
    onchange() {
      add([...input.files]);
      input.value = "";
    },
  });
  const zone = h("label.dropzone", {
    ondragover: () => zone.classList.add("over"),
    ondragleave: () => zone.classList.remove("over"),
    ondrop(event) {
      zone.classList.remove("over");
      add([...event.dataTransfer.files]);
    },
  }, input, h("strong", "Drop files here, or choose them"), h("span.hint", "Plain text, CSV, TSV, JSON Lines or CoNLL-U, gzipped or not"));

  return {
    element: [zone, list, h("details", h("summary", "Settings"), h("div.stack", settings,
      field("Encoding", select({ name: "encoding" }, [["", "UTF-8, or by the byte-order mark"], ...ENCODINGS.map((name) => [name, name])])),
      field("Text column", h("input", { name: "text_column", placeholder: "text" }), "For files of rows.")))],
    clear: () => choose([]),
    /** Returns the fields of a request. */
    async read(values) {
      await checkSize(files);
      return { files: await Promise.all(files.map(encodeFile)), encoding: values.get("encoding"), text_column: values.get("text_column") };
    },
  };
}

async function checkSize(files) {
  if (files.length === 0) throw new Error("Choose one or more files first.");
  const limit = 0.74 * (await get("v1/info")).limits.body_bytes; // base64 and the names take the rest
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size > limit) {
    throw new Error(`These files have ${bytes(size)}, and ${bytes(limit)} can be sent at once. Add the rest afterwards, or run evoke induce, which takes any amount.`);
  }
}

function encodeFile(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`“${file.name}” cannot be read. If it is a folder, drop the files that are in it.`));
    reader.readAsDataURL(file);
  });
}
