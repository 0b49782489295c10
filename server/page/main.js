// The page shows the view that the URL's hash names. A view is {element, update(state)}.

import { analyseView } from "./analyse/view.js";
import { download } from "./common/api.js";
import { slot } from "./common/dom.js";
import { listenForShortcuts, showShortcuts } from "./common/keyboard.js";
import { reporting } from "./common/notices.js";
import { watch } from "./common/state.js";
import { watchJobs } from "./discover/jobs.js";
import { discoverView } from "./discover/view.js";
import { inventoryView, isInventoryTab } from "./inventory/view.js";

const show = slot(document.querySelector("main"));
const [toAnalyse, toDiscover] = ["to-analyse", "to-discover"].map((id) => document.getElementById(id));
const lastHash = new Map();

/** The other section's link leads back to where the user left it. From an inventory, that of Discover leads to its start. */
function enter(section, title) {
  lastHash.set(section, location.hash || "#");
  for (const [link, hash] of lastHash) Object.assign(link, { href: hash, ariaCurrent: link === section ? "page" : null });
  if (section === toDiscover) section.href = "#view=discover";
  document.title = `${title} · evoke`;
}

watch((state) => {
  if (state.inventory && isInventoryTab(state.view)) {
    enter(toDiscover, state.inventory);
    show(`inventory ${state.inventory}`, () => inventoryView(state.inventory), state);
  } else if (state.view === "discover") {
    enter(toDiscover, "Discover");
    show("discover", discoverView, state);
  } else {
    enter(toAnalyse, "Analyse");
    show("analyse", analyseView, state);
  }
});

document.getElementById("help").onclick = showShortcuts;
document.getElementById("openapi").onclick = reporting((event) => {
  event.preventDefault(); // a link cannot send the key
  return download("openapi.json", "openapi.json");
});

// A file that misses its drop zone would otherwise replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

listenForShortcuts();
watchJobs();
