// @ts-check
// Tells a screen reader the viewer's cards, with their values and total, whenever they change.

import { h } from "../page/dom.js";
import { handWords, listed } from "../page/words.js";
import { cardLabel } from "./card.js";
import { clubTitle } from "./traits.js";

/** @import {Rules, View} from "../client/types.js" */

// A live region is read only when it changes after it is on the page, which at first it is not.
const DELAY_MS = 400;

/** @param {Rules} rules */
export function createSpokenHand(rules) {
  const element = h("p.unseen.spoken-hand", { "aria-live": "polite" });
  let told = "";

  /** @param {View} view */
  function show(view) {
    const text = ownHandWords(view, rules);
    if (text === told) return;
    told = text;
    setTimeout(() => (element.textContent = told), DELAY_MS);
  }

  return { element, show };
}

/**
 * @param {View} view
 * @param {Rules} rules
 */
function ownHandWords(view, rules) {
  const seat = view.seats[view.you ?? -1];
  const codes = seat ? [...seat.cards, ...seat.field].filter((code) => code !== null) : [];
  if (codes.length === 0) return "";
  const { hand_name: name, total } = seat;
  const worth = name ? ` ${handWords({ name, total, title: clubTitle(view, name) })}.` : "";
  return `You hold ${listed(codes.map((code) => cardLabel(rules.card(code))))}.${worth}`;
}
