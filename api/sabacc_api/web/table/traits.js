// @ts-check
// What the page infers about a rule set from its description, to word things and to leave out
// buttons that would be refused. The server still decides everything.

/** @import {Card, Rules, View} from "../client/types.js" */

/**
 * A game with shift tokens is played to a winner, on the chips and seats that it began with.
 * @param {Rules} rules
 */
export const isPlayedToAWinner = (rules) => rules.actions.includes("play_token");

/**
 * Whether nobody can join or sit out any more.
 * @param {Rules} rules
 * @param {View} view
 */
export const isClosed = (rules, view) => isPlayedToAWinner(rules) && view.hand > 0;

/**
 * The values that dice can give this card. Most cards have none.
 * @param {Rules} rules
 * @param {Card} card
 */
export function rolledValues(rules, card) {
  if (!card.code.endsWith(":imposter")) return [];
  return rules.deck.flatMap(({ suit, value }) => (suit === card.suit && value ? value : []));
}

/**
 * A bot's deal has a deadline, unless the server has stopped dealing.
 * @param {View} view
 */
export const hasStopped = ({ phase, seats, turn, deadline }) =>
  phase === "between_hands" && turn !== null && Boolean(seats[turn].bot) && !deadline;

/**
 * Whether the table has the players for a hand, but not the chips.
 * @param {View} view
 */
export const lacksChips = ({ phase, turn, seats }) =>
  phase === "between_hands" &&
  turn === null &&
  seats.filter(({ state }) => state === "waiting").length > 1;

/**
 * Whether the first deal is still to come, and so is an invited player.
 * @param {View} view
 */
export const awaitsInvited = ({ hand, seats }) =>
  hand === 0 && seats.some(({ kind }) => kind === "open");
