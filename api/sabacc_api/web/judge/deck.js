// @ts-check
// Picking cards by tapping: a deck to pick from, and the cards picked, which a tap takes back.

import { select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { cardFace } from "../table/card.js";
import { rolledValues } from "../table/traits.js";

/** @import {Card, Rules} from "../client/types.js" */
/** @import {Held} from "./hands.js" */

/** @type {(card: Card, verb: string, onclick: () => void) => HTMLElement} */
export const cardButton = (card, verb, onclick) =>
  h("button.pick", { type: "button", onclick }, h("span.unseen", verb), cardFace(card));

/**
 * The deck, with a row for each suit. `show` takes the cards that are out of it, and a card with
 * no copy left cannot be picked.
 * @param {Rules} rules
 * @param {(card: Card) => void} onPick
 */
export function createDeck(rules, onPick) {
  /** @type {Card[]} */
  let taken = [];
  /** @param {Card} card */
  const isUsedUp = (card) => taken.filter(({ code }) => code === card.code).length >= card.copies;
  const buttons = new Map(
    rules.deck.map((card) => [card, cardButton(card, "Add", () => isUsedUp(card) || onPick(card))]),
  );
  const suits = [...Map.groupBy(rules.deck, (card) => card.suit).values()].map((cards) =>
    h(
      "div.cards.deck",
      cards.map((card) => buttons.get(card)),
    ),
  );

  /** @param {Card[]} cards */
  function show(cards) {
    taken = cards;
    for (const [card, button] of buttons) button.ariaDisabled = String(isUsedUp(card));
  }

  return { element: h("div.stack", { "data-repeats": true }, suits), show };
}

/**
 * Adds a card to a hand, which stays in the order of the deck.
 * @param {Rules} rules
 * @param {Held[]} hand
 * @param {Card} card
 */
export function addCard(rules, hand, card) {
  /** @param {Held} held */
  const place = (held) => rules.deck.findIndex(({ code }) => code === held.card.code);
  hand.push({ card });
  hand.sort((a, b) => place(a) - place(b));
}

/**
 * A hand's cards. One that takes its value from the dice has a menu for it.
 * @param {Rules} rules
 * @param {Held[]} hand It is changed in place.
 * @param {() => void} onChange
 * @param {string | number} [key] Tells this hand from others on the screen.
 */
export function drawHeld(rules, hand, onChange, key = "hand") {
  return hand.map((held, place) => {
    const takeBack = () => {
      hand.splice(place, 1);
      onChange();
    };
    const onchange = (/** @type {any} */ event) => {
      held.value = Number(event.target.value) || undefined;
      onChange();
    };
    const values = rolledValues(rules, held.card).map((value) => [value, value]);
    const label = `Value of ${held.card.name}`;
    const attributes = { "aria-label": label, "data-key": `${key} ${place}`, onchange };
    return h(
      "div.held",
      cardButton(held.card, "Take back", takeBack),
      values.length > 0 && select(attributes, [["", "Die?"], ...values], held.value),
    );
  });
}
