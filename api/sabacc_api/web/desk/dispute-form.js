// @ts-check
// The form that opens a dispute, about a hand or about one play in it.

import { form, labelled } from "../page/controls.js";
import { h } from "../page/dom.js";

/** @import {Game} from "../page/game.js" */

/**
 * @param {Game} game
 * @param {{hand: number, seq?: number}} subject
 * @param {() => unknown} done
 */
export function disputeForm(game, subject, done) {
  const { hand, seq } = subject;
  const reason = h("textarea", { name: "reason", required: true, rows: 2 });
  const open = async (/** @type {object} */ fields) => {
    await game.post("/disputes", { ...subject, ...fields });
    reason.value = "";
    done();
  };
  const question = labelled(
    `What went wrong ${seq ? "with this play" : `in hand ${hand}`}? ` +
      "Everyone at the table can read this.",
    reason,
  );
  question.dataset.label = "What went wrong";
  const drafts = `dispute ${game.id} ${hand} ${seq ?? ""}`;
  return form(drafts, open, question, h("button", "Open a dispute"));
}
