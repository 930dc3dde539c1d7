// @ts-check
// The last hand's result, which stays beside the table all through the next hand.

import { h, redrawOnChange } from "../page/dom.js";
import { drawNet } from "../page/figures.js";
import { handWords, seatName } from "../page/words.js";
import { cardOf } from "./card.js";

/** @import {Result, Shown, View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */

/** @param {Game} game */
export function createRecap(game) {
  const element = h("section.panel.recap", { "aria-label": "Last hand" });

  /** @param {View} view */
  function show(view) {
    const last = view.last_hand?.hand === view.hand ? null : view.last_hand;
    element.hidden = !last;
    // Drawn once for each hand, since a seat may get another player afterwards.
    redrawOnChange(element, last?.hand ?? null, () => last && draw(last, view));
  }

  /**
   * @param {Result} result
   * @param {View} view
   */
  function draw({ hand, explanation, shown, net }, { seats }) {
    /** @param {Shown} one */
    const row = (one) =>
      h(
        "li",
        h(
          "div.cards",
          one.cards.map((code) => cardOf(game.rules, code)),
        ),
        h(
          "p",
          h("bdi", seatName(seats[one.seat])),
          " ",
          drawNet(net[one.seat]),
          h("small", handWords({ ...one, ...one.details })),
        ),
      );
    return [
      h("h2", "Last hand"),
      h("p", h("a", { href: game.link({ hand }) }, `Hand ${hand}`), `: ${explanation}`),
      shown.length > 0 && h("ul", shown.map(row)),
    ];
  }

  return { element, show };
}
