import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { capitalise } from "./format.js";

const tray = document.getElementById("notices");
let timer;

const dismiss = () => fill(tray);

function show(...content) {
  clearTimeout(timer);
  fill(tray, h("div.notice", content, button("×", dismiss, { kind: "plain", "aria-label": "Dismiss" })));
}

/** Says for a while what has happened, with any links or buttons that follow from it. */
export function announce(message, ...actions) {
  show(h("span", capitalise(message)), actions);
  timer = setTimeout(dismiss, 10_000);
}

export function problem(error, retry) {
  return h("p.problem", { role: "alert" }, h("span", capitalise(error.message)), retry && button("Try again", retry));
}

/** Wraps a handler, so that its failure is shown until it is dismissed. */
export const reporting = (handler) => async (event) => {
  try {
    await handler(event);
  } catch (error) {
    show(problem(error));
  }
};
