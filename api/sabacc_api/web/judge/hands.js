// @ts-check
// The hands entered in "Who wins?", and their form in its link: "coins:7,star;sand:imposter=4".

import { rolledValues } from "../table/traits.js";

/** @import {Card, Rules} from "../client/types.js" */
/** @typedef {{card: Card, value?: number}} Held A card, and the value that dice gave it. */

const FEWEST_HANDS = 2;

/** @param {number} index */
export const letter = (index) => String.fromCharCode(65 + index);

/**
 * Whatever is not a card of this rule set is left out.
 * @param {Rules} rules
 * @returns {Held[][]}
 */
export function readHands(rules, text = "") {
  /** @param {string} written */
  const readCard = (written) => {
    const [code, rolled] = written.split("=");
    const card = rules.card(code);
    return card ? { card, value: rolledValues(rules, card).find((n) => n === Number(rolled)) } : [];
  };
  const written = text.split(";").slice(0, rules.max_seats);
  const hands = written.map((hand) => hand.split(",").flatMap(readCard));
  while (hands.length < FEWEST_HANDS) hands.push([]);
  return hands;
}

/** @param {Held[][]} hands */
export const writeHands = (hands) =>
  hands
    .map((hand) => hand.map(({ card, value }) => card.code + (value ? `=${value}` : "")).join())
    .join(";");

/**
 * A hand as the API takes it.
 * @param {Held[]} hand
 */
export const posted = (hand) => hand.map(({ card, value }) => value ?? card.code);

/**
 * The API numbers the hands or seats that it was sent from 0. On the page they have letters.
 * @param {string} text
 * @param {number[]} sent The index on the page of each.
 */
export const lettered = (text, sent) =>
  text.replace(/\b(hand|seat) (\d)\b/gi, (whole, word, index) =>
    index in sent ? `${word[0] < "a" ? "Hand" : "hand"} ${letter(sent[index])}` : whole,
  );
