// A plain message in place of a screen that cannot be shown.

import { Problem, get } from "../client/api.js";
import { button } from "../page/controls.js";
import { h } from "../page/dom.js";
import { revisit } from "../page/link.js";

const RETRY_MS = 3000;

export function trouble(error, signal) {
  const known = error instanceof Problem;
  if (!known) reportError(error);
  if (known && error.passing) reopenWhenAnswering(signal);
  const [title, advice] = !known
    ? ["This page has a fault", "It needs a browser from 2024 or later."]
    : error.passing
      ? ["The server is not answering", "Nothing is lost: every game carries on where it was."]
      : [
          "This link does not work",
          "Check that you have all of it, or ask the host for a new one.",
        ];
  return h(
    "div.panel.narrow",
    { role: "alert" },
    h("h1", title),
    h("p", error.message),
    h("p.quiet", advice),
    h("div.row", button("Try again", revisit), h("a.button", { href: "#" }, "Go to the start")),
  );
}

function reopenWhenAnswering(signal) {
  const reopen = () => signal.aborted || revisit();
  const probe = () => get("keys").then(reopen, () => reopenWhenAnswering(signal));
  setTimeout(() => signal.aborted || probe(), RETRY_MS);
}
