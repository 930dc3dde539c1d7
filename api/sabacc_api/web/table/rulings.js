// @ts-check
// The game's disputes in brief, at the table, since a ruling changes the stacks there.

import { loadDisputes, transferWords } from "../desk/dispute-facts.js";
import { panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";

/** @import {HeardDispute} from "../desk/dispute-facts.js" */
/** @import {Game} from "../page/game.js" */

const MOST_SHOWN = 3;

/** @param {Game} game */
export function createRulings(game) {
  const list = h("ul.notes", { "aria-live": "polite" });
  const element = panel("Disputes", list);
  let asked = 0;

  /** @param {HeardDispute} dispute */
  const line = (dispute) =>
    h(
      "li",
      h(
        "a",
        { href: game.link({ hand: dispute.hand, view: "audit" }) },
        `Dispute ${dispute.id}, on hand ${dispute.hand}`,
      ),
      dispute.ruling ? `: ${ruler(dispute.ruling)} ${dispute.status} it. ` : " awaits a ruling.",
      dispute.ruling?.transfers.map((transfer) => transferWords(dispute, transfer)).join(" "),
    );

  async function refresh() {
    const question = ++asked;
    const disputes = await loadDisputes(game).catch(() => null); // the stream tells of a lost line
    if (!disputes || question !== asked) return;
    element.hidden = disputes.length === 0;
    redraw(
      list,
      disputes
        .toSorted((a, b) => latest(b) - latest(a))
        .slice(0, MOST_SHOWN)
        .map(line),
    );
  }

  element.hidden = true;
  refresh();
  return { element, refresh };
}

/** @param {Record<string, unknown>} ruling */
const ruler = ({ by }) => (by === "host" ? "the host" : `${by}, a referee,`);

/** @param {HeardDispute} dispute */
const latest = ({ ruling, opened_at: opened }) => Date.parse(ruling?.ruled_at ?? opened);
