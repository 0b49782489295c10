// Each correction of the API, as a dialog. All can be undone, so none asks whether the user is sure.

import { inventoryPath, post } from "../common/api.js";
import { button, choice, field } from "../common/controls.js";
import { ask } from "../common/dialog.js";
import { h } from "../common/dom.js";
import { announce, reporting } from "../common/notices.js";
import { href, refresh, state } from "../common/state.js";
import { counted, OPENING } from "./entry.js";
import { framePicker } from "./picker.js";

/** `changes` are those of the state that the correction calls for. */
async function correct(inventory, kind, request, changes) {
  const { description, frames: [made] = [] } = await post(inventoryPath(inventory, kind), request);
  refresh(changes);
  announce(description,
    made && h("a.button", { href: href({ view: "frames", inventory, frame: made }) }, "Open it"),
    undoButton(inventory));
}

export function undoButton(inventory, attributes) {
  return button("Undo", reporting(async ({ currentTarget: pressed }) => {
    if (pressed.ariaDisabled) return;
    pressed.ariaDisabled = "true"; // a double click must not take back two
    try {
      const { description, frames: gone = [] } = await post(inventoryPath(inventory, "undo"));
      refresh(gone.includes(Number(state().frame)) ? { frame: null, line: null } : {});
      announce(`Undone: ${description}`);
    } finally {
      pressed.ariaDisabled = null;
    }
  }), { kind: "edit", title: "Take back the last correction", ...attributes });
}

const nameInput = (attributes) => h("input", { name: "name", autocomplete: "off", ...attributes });

export const askToRename = (inventory, frame) => ask({
  title: `Rename ${frame.name}`,
  content: field("Name", nameInput({ value: frame.name, required: true })),
  action: "Rename",
  submit: (values) => correct(inventory, "rename", { frame: frame.id, name: values.get("name") }),
});

export const askToDefine = (inventory, frame) => ask({
  title: `Define ${frame.name}`,
  content: field("Definition", h("textarea.prose", { name: "definition", rows: 5 }, frame.definition), "Ctrl+Enter saves it."),
  action: "Save",
  submit: (values) => correct(inventory, "define", { frame: frame.id, definition: values.get("definition") }),
});

export function askToMerge(inventory, frame) {
  const picker = framePicker(inventory, frame.id, "checkbox");
  return ask({
    title: `Merge frames into ${frame.name}`,
    content: [picker.element, field("Name of the result", nameInput({ placeholder: frame.name }))],
    action: "Merge",
    submit: (values) => correct(inventory, "merge", { frames: [frame.id, ...picker.chosen()], name: values.get("name") }),
  });
}

export const askToSplit = (inventory, frame) => ask({
  title: `Split ${frame.name}`,
  content: [
    h("fieldset", h("legend.label", "Verbs that leave for a new frame"),
      h("div.options.columns", frame.lexical_units.map(({ lemma, count }) => choice("checkbox", { name: "lemmas", value: lemma }, counted(lemma, count)))),
      h("p.hint", "With none ticked, evoke divides the examples in two by their meaning, and the smaller half leaves.")),
    field("Name of the new frame", nameInput({ placeholder: "Made of its verbs" })),
  ],
  action: "Split",
  submit: (values) => correct(inventory, "split", { frame: frame.id, lemmas: values.getAll("lemmas"), name: values.get("name") }, OPENING),
});

/** The next frame of the list opens in its place. */
export function deleteFrame(inventory, frame) {
  const next = document.querySelector(".entries li:has([aria-current]) + li a")?.dataset.key;
  return correct(inventory, "delete", { frames: [frame.id] }, { frame: next, ...OPENING });
}

function askToMove(inventory, from, lemma, title, request, changes) {
  const picker = framePicker(inventory, from, "radio", lemma);
  const destination = (name) => (name ? { to: name, new: true } : { to: picker.chosen()[0] });
  const name = nameInput({ oninput: picker.clear });
  picker.element.addEventListener("change", ({ target }) => target.type === "radio" && (name.value = ""));
  return ask({
    title,
    content: [picker.element, field("Or to a new frame, called", name)],
    action: "Move",
    submit: () => correct(inventory, "move", { ...request, ...destination(name.value.trim()) }, changes),
  });
}

export const askToMoveVerb = (inventory, frame, lemma) =>
  askToMove(inventory, frame.id, lemma, `Move ${lemma} out of ${frame.name}`, { from: frame.id, lemma }, state().view === "verbs" ? {} : OPENING);

export const askToMoveExample = (inventory, frame, example) =>
  askToMove(inventory, frame, example.lemma, `Move this example of ${example.lemma}`, { example: example.id });
