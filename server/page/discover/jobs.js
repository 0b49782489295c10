// The server's jobs show above every view, so they can be left to run, and survive a reload.

import { get, remove } from "../common/api.js";
import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capitalise, percent } from "../common/format.js";
import { announce, problem, reporting } from "../common/notices.js";
import { go, href, refresh, state } from "../common/state.js";

const POLL_MS = 500;
const doing = { build: "Building", add: "Adding to", reembed: "Reembedding" };
const done = { build: "Built", add: "Added to", reembed: "Reembedded" };

const isActive = (job) => job.state === "waiting" || job.state === "running";

export async function watchJobs() {
  const { jobs } = await get("v1/jobs").catch(() => ({ jobs: [] })); // the view will say why
  jobs.filter(isActive).forEach(follow);
}

/** Shows a job until it ends. */
export async function follow(job) {
  const path = `v1/jobs/${job.id}`;
  const [progress, step] = [h("progress", { "aria-label": "Progress" }), h("span.step")];
  const title = h("strong", `${doing[job.kind]} ${job.inventory}`);
  const row = h("div.job", title, progress, step, button("Cancel", reporting(() => remove(path))));
  document.getElementById("jobs").append(row);

  let trouble;
  while (isActive(job)) {
    if (job.progress > 0) progress.value = job.progress;
    else progress.removeAttribute("value");
    step.textContent = trouble?.message ?? (job.state === "waiting" ? "waiting its turn" : `${job.step} ${job.progress > 0 ? percent(job.progress) : "…"}`);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    [job, trouble] = await get(path).then((now) => [now], (error) => afterFailure(job, error));
  }

  if (job.state === "failed") {
    row.replaceChildren(title, problem({ message: `This failed. ${capitalise(job.error.message)}` }), button("Dismiss", () => row.remove()));
  } else {
    row.remove();
    conclude(job);
  }
}

/** A job outlasts a dropped connection, but not a restart or the lack of a key. */
function afterFailure(job, error) {
  if (error.code === "unauthorized") return [{ ...job, state: "failed", error: { message: "Without the key, its progress cannot be seen. Reload to give it." } }];
  if (error.code !== "not_found") return [job, error];
  return [{ ...job, state: "failed", error: { message: "The server was restarted. Send the same files again, and it goes on from where it was." } }];
}

function conclude({ kind, inventory, result, state: outcome }) {
  if (outcome === "cancelled") return announce(`Cancelled the work on ${inventory}`);
  const opened = { view: "frames", inventory };
  const isWaitedFor = kind === "build" && state().view === "discover" && !document.querySelector(".files li");
  if (isWaitedFor) go(opened);
  else refresh();
  announce(`${done[kind]} the inventory ${inventory}${result ? ` (${result})` : ""}`, state().inventory !== inventory && h("a.button", { href: href(opened) }, "Open"));
}
