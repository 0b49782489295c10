// A list beside the entry that is open. On a narrow screen, only one of the two shows.

import { pager } from "../common/controls.js";
import { h } from "../common/dom.js";
import { count } from "../common/format.js";
import { roving } from "../common/keyboard.js";
import { region } from "../common/region.js";
import { amend, link, offsetOf, state } from "../common/state.js";

const ENTRIES = 100; // on a page

/**
 * The state names the open entry under `key`, and `opening` is what else changes when one is opened.
 * load(query, signal) gives {total, entries}, each with its `value` for the key and its `content`.
 */
export function browser({ noun, key, opening, filters, queryOf, load, detail }) {
  const list = h("div.list");
  const back = link({ [key]: null, ...opening }, { class: "back" }, `← All ${noun}s`);
  const pane = h("section.detail", { "aria-label": `The chosen ${noun}` }, back, detail.element);
  const openBestOnEnter = ({ key: pressed, target }) => {
    if (pressed !== "Enter" || target.type !== "search") return;
    target.blur();
    amend({ search: target.value || null, from: null, [key]: null, ...opening });
  };
  const element = h("div.browser", h("section.master", { "aria-label": `The ${noun}s` }, h("div.filters", { onkeydown: openBestOnEnter }, filters), list), pane);
  let listed, opened;

  const showList = region(list, {
    load,
    draw({ total, entries }, query) {
      if (listed !== JSON.stringify(query)) list.scrollTop = 0;
      listed = JSON.stringify(query);
      if (total === 0) return h("p.empty", `No ${noun} matches.`);
      return [
        h("p.hint", count(total, noun)),
        roving(h("ul.entries", entries.map(({ value, content }) =>
          h("li", link({ [key]: value, ...opening }, { current: key, "data-key": value }, content)))), "a"),
        pager("from", query.offset, ENTRIES, total),
      ];
    },
  });

  /** Where there is room for both, the first entry is better than an empty pane. */
  const openFirst = () => {
    const first = list.querySelector(".entries a");
    if (first && !list.ariaBusy && !state()[key] && pane.checkVisibility()) amend({ [key]: first.dataset.key });
  };

  return {
    element,
    update(now) {
      element.classList.toggle("open", Boolean(now[key]));
      if (opened !== now[key]) {
        pane.scrollTop = 0;
        if (back.checkVisibility()) back.focus();
        else if (!pane.checkVisibility()) [...list.querySelectorAll("a")].find((a) => a.dataset.key === opened)?.focus();
      }
      opened = now[key];
      showList({ ...queryOf(now), offset: offsetOf(now.from), limit: ENTRIES }).then(openFirst);
      detail.update(now);
    },
  };
}
