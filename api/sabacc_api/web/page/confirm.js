// @ts-check
// Asking before whatever cannot be undone.

import { runDialog } from "./dialog.js";
import { h } from "./dom.js";

/**
 * Gives whether the visitor agrees.
 * @param {string} action The deed with its object, such as "Void hand 3". It is both the question
 *   and the button that agrees.
 * @param {...(string | false | null | undefined)} consequences
 * @returns {Promise<boolean>}
 */
export async function confirmed(action, ...consequences) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog.panel",
    { "aria-label": `${action}?` },
    h(
      "div.stack",
      h("h3", `${action}?`),
      consequences.map((text) => text && h("p", text)),
      h(
        "div.row",
        h("button", { autofocus: true, onclick: () => dialog.close() }, "Cancel"),
        h("button.danger", { onclick: () => dialog.close("yes") }, action),
      ),
    ),
  );
  return (await runDialog(dialog)) === "yes";
}
