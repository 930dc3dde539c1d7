// @ts-check
// Something to read or fill in, over the screen.

import { h } from "./dom.js";

/**
 * Shows a dialog until it is closed, or the visitor moves on. Gives its `returnValue`.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>}
 */
export function runDialog(dialog) {
  const cancel = () => dialog.close();
  document.body.append(dialog);
  dialog.showModal();
  addEventListener("hashchange", cancel);
  return new Promise((answer) => {
    dialog.onclose = () => {
      removeEventListener("hashchange", cancel);
      dialog.remove();
      answer(dialog.returnValue);
    };
  });
}

/**
 * @param {string} title
 * @param {...unknown} contents
 */
export function showDialog(title, ...contents) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog.panel.wide",
    { "aria-label": title },
    h("div.heading", h("h3", title), h("button", { onclick: () => dialog.close() }, "Close")),
    contents,
  );
  // A notice anywhere else would lie under the dialog.
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  dialog.append(notice);
  runDialog(dialog).then(() => document.querySelector("main")?.after(notice));
  return dialog;
}
