import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { authorization } from "../common/key.js";
import { announce, reporting } from "../common/notices.js";

const LONGEST_ARGUMENT = 30_000; // in UTF-16 units, so within the 128 KiB that Linux allows

const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** For a POSIX shell. The key is left to the environment. */
function command(request) {
  const url = new URL("v1/analyze", location.href);
  const body = JSON.stringify(request); // on one line, which therefore cannot end a here-document
  return [
    `curl -sg ${quote(url.origin + url.pathname)}`,
    ...(authorization() ? ['-H "Authorization: Bearer $EVOKE_API_KEY"'] : []),
    body.length <= LONGEST_ARGUMENT ? `-d ${quote(body)}` : `-d @- <<'END'\n${body}\nEND`,
  ].join(" \\\n  ");
}

export function curlPanel(request) {
  const code = h("pre", { tabindex: 0 }, command(request));
  const copy = reporting(async () => {
    getSelection().selectAllChildren(code);
    await navigator.clipboard?.writeText(code.textContent); // only HTTPS and localhost have one
    announce(navigator.clipboard ? "Copied the command" : "The command is selected: copy it with Ctrl+C");
  });
  return h("section.card.curl", { "aria-label": "The same request with curl" }, code, button("Copy", copy));
}
