import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { problem } from "./notices.js";

/** A form that shows why submit(values) failed, and then keeps what was typed. */
export function form({ content, action, busy = action, danger, submit, others }) {
  const failure = h("div");
  const confirm = h("button", { class: danger ? "danger" : "primary" }, action);
  const onsubmit = async (event) => {
    event.preventDefault();
    if (confirm.ariaDisabled) return;
    [confirm.ariaDisabled, confirm.textContent] = ["true", busy];
    fill(failure);
    try {
      await submit(new FormData(event.target));
    } catch (error) {
      fill(failure, problem(error));
    }
    [confirm.ariaDisabled, confirm.textContent] = [null, action];
  };
  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && confirm.click();
  return h("form.stack", { onsubmit, onkeydown }, content, failure, h("div.actions", others, confirm));
}

/** Shows what make(close) returns in a modal dialog, and resolves when that closes. */
export function open(title, make) {
  const dialog = h("dialog", { "aria-label": title }, h("h2", title), make(() => dialog.close()));
  document.body.append(dialog);
  dialog.showModal();
  if (document.activeElement.type === "text") document.activeElement.select();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.remove())));
}

/** A form in a dialog. It resolves to whether submit(values, signal) succeeded; closing the dialog aborts the signal. */
export async function ask({ title, submit, ...rest }) {
  const closed = new AbortController();
  let done = false;
  await open(title, (close) => form({
    ...rest,
    others: button("Cancel", close),
    async submit(values) {
      await submit(values, closed.signal);
      done = true;
      close();
    },
  }));
  closed.abort();
  return done;
}
