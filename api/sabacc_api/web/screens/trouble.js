// A plain message in place of a screen that cannot be shown.

import { Problem } from "../client/api.js";
import { button } from "../page/controls.js";
import { h } from "../page/dom.js";
import { revisit } from "../page/link.js";

export function trouble(error) {
  const known = error instanceof Problem;
  if (!known) reportError(error);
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
