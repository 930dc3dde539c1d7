// @ts-check
// One press does one thing, however fast the page changes under the pointer.

import { h } from "./dom.js";
import { notify } from "./notice.js";
import { clearProblems, showProblem } from "./problems.js";

const DOUBLE_PRESS_MS = 500;

/** @type {Set<unknown>} The controls that are at work, by `data-key`, which outlives a redraw. */
const working = new Set();

/**
 * Runs a control's action, unless it is still running. A refusal is shown at its field, if that
 * is in the control's form or `data-drafts`.
 * @param {HTMLElement} control
 * @param {() => unknown} act
 */
export async function press(control, act) {
  const key = control.dataset.key ?? control;
  if (working.has(key)) return;
  const scope = control.closest("form, [data-drafts]");
  working.add(key);
  control.ariaBusy = "true";
  notify(null);
  clearProblems(scope);
  try {
    await act();
  } catch (error) {
    showProblem(error, scope);
  } finally {
    working.delete(key);
    control.ariaBusy = null;
  }
}

/**
 * The button or link of an event, unless it is meant to be pressed again and again.
 * @param {Event} event
 */
function singleControl({ target }) {
  const control = target instanceof Element && target.closest("button, a");
  return control && !control.matches("[data-repeats], [data-repeats] *") ? control : null;
}

// The second half of a double click or tap lands on this, and not on whatever has been drawn there.
/** @param {MouseEvent} event */
function shield({ clientX, clientY }) {
  const cover = h("div.shield", { onmousedown: (/** @type {Event} */ e) => e.preventDefault() });
  cover.style.translate = `${clientX}px ${clientY}px`;
  (document.querySelector("dialog[open]") ?? document.body).append(cover);
  setTimeout(() => cover.remove(), DOUBLE_PRESS_MS);
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

addEventListener(
  "click",
  (event) => {
    // A person may have set a slower double click than the shield allows for.
    if (event.detail > 1 && singleControl(event)) ignore(event);
  },
  { capture: true },
);
addEventListener("click", (event) => {
  if (event.detail === 1 && singleControl(event)) shield(event);
});
addEventListener(
  "keydown",
  (event) => {
    if (event.repeat && event.key === "Enter" && singleControl(event)) ignore(event);
  },
  { capture: true },
);
