// @ts-check
// A check or a fold that is chosen before the turn comes.

import { h } from "../page/dom.js";

/** @import {Action, View} from "../client/types.js" */

/** Each makes the first of its plays that the turn offers. */
const CHOICES = { Check: ["check"], "Check or fold": ["check", "fold"] };

export function createAdvance() {
  const options = Object.entries(CHOICES).map(([label, plays]) => {
    const box = h("input", { type: "checkbox", onchange: () => clear(box) });
    return { box, plays, label: h("label", box, " ", label) };
  });
  const element = h(
    "div.advance",
    { role: "group", "aria-label": "When your turn comes", hidden: true },
    options.map(({ label }) => label),
  );
  let situation = "";

  /** @param {HTMLInputElement} [kept] */
  function clear(kept) {
    for (const { box } of options) box.checked &&= box === kept;
  }

  /**
   * Gives the play to make now, if one was chosen. A choice is for one turn, in the betting round
   * and with the cards that the player had when they made it.
   * @param {View} view With the plays on offer.
   * @returns {Action | undefined}
   */
  function show({ hand, round, phase, status, turn, seats, you, legal_actions: offered }) {
    const seat = seats[you ?? -1];
    const betting = phase === "betting" && seat?.state === "in_hand" && !seat.leaving;
    const now = JSON.stringify([hand, round, betting, seat?.cards]);
    if (now !== situation) clear();
    situation = now;
    element.hidden = !betting || turn === you || status !== "active";
    if (offered.length === 0) return;
    const wanted = options.find(({ box }) => box.checked)?.plays ?? [];
    clear();
    return wanted.flatMap((type) => offered.filter((play) => play.type === type))[0];
  }

  return { element, show };
}
