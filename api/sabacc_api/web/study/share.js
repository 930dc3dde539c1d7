// @ts-check
// Making a link that shows one finished hand, and can do nothing else.

import { button, panel } from "../page/controls.js";
import { copyable } from "../page/copyable.js";
import { h, redraw } from "../page/dom.js";

/** @import {Hand} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */

/**
 * @param {Game} game
 * @param {Hand} hand
 * @param {boolean} played Whether the visitor was dealt into it.
 */
export function createShare(game, { hand, revealed }, played) {
  const body = h("div.stack");
  const fromHere = h("input", { type: "checkbox", onchange: drawLink });
  const field = h("div");
  let token = "";
  /** @type {Record<string, unknown>} */
  let step = {};

  async function make() {
    ({ token } = await game.post(`/hands/${hand}/shares`, {}));
    drawLink();
    redraw(body, field, h("label", fromHere, " Open it at this step, with these cards showing"));
    field.querySelector("input").focus();
  }

  function drawLink() {
    const parts = { game: game.id, token, hand, ...(fromHere.checked && step) };
    redraw(field, copyable(`A read-only link to hand ${hand}`, parts));
  }

  /**
   * @param {number} at
   * @param {string | null} as
   */
  function show(at, as) {
    step = { at, as };
    if (fromHere.checked) drawLink();
  }

  const shown = revealed
    ? "with every card"
    : `with ${played ? "your cards" : "what was public"}, and the rest if it is revealed later`;
  const promise = `Anyone with the link can replay this hand, ${shown}. They can do nothing else.`;
  body.append(h("div.row", button("Make a read-only link", make)));
  return { element: panel("Share this hand", h("p.quiet", promise), body), show };
}
