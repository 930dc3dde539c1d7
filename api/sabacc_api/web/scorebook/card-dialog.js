// @ts-check
// Picking the cards of one player after another, with the hand and the buttons under the thumb.

import { addCard, createDeck, drawHeld } from "../judge/deck.js";
import { button } from "../page/controls.js";
import { runDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";

/** @import {Rules} from "../client/types.js" */
/** @import {Held} from "../judge/hands.js" */

/**
 * Ends when the dialog is closed.
 * @param {Rules} rules
 * @param {{name: string, cards: Held[]}[]} hands Their cards are changed in place.
 * @param {number} index The hand to begin with.
 * @param {() => void} onChange
 */
export function pickCards(rules, hands, index, onChange) {
  const deck = createDeck(rules, (card) => {
    addCard(rules, hands[index].cards, card);
    change();
  });
  const [title, held] = [h("h3", { "aria-live": "polite" }), h("div.cards")];
  const next = button("Next", () => show(hands.findIndex(isWaiting)), { class: "primary" });
  const done = button("Done", () => dialog.close(), { autofocus: true });
  const dialog = h(
    "dialog.panel.card-dialog",
    deck.element,
    h("div.stack", h("div.picked", title, held), h("div.row", done, next)),
  );

  /** @type {(hand: {cards: Held[]}, place: number) => boolean} */
  const isWaiting = ({ cards }, place) => place !== index && cards.length === 0;

  function change() {
    onChange();
    show(index);
  }

  /** @param {number} place */
  function show(place) {
    index = place;
    const [{ name, cards }, waiting] = [hands[index], hands.find(isWaiting)];
    dialog.ariaLabel = title.textContent = `Cards of ${name}`;
    redraw(held, cards.length ? drawHeld(rules, cards, change) : h("span.card.vacant"));
    deck.show(hands.flatMap((hand) => hand.cards.map(({ card }) => card)));
    next.hidden = !waiting;
    next.textContent = `Next: ${waiting?.name}`;
    done.classList.toggle("primary", !waiting);
  }

  show(index);
  return runDialog(dialog);
}
