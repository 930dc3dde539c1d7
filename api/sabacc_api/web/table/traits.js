// @ts-check
// What the page reads from a view or a rule set, to word things and to choose its buttons.

/** @import {Card, Rules, Seat, View} from "../client/types.js" */

/**
 * Whether the game's rules allow a table command, such as "add_chips".
 * @param {View} view
 * @param {string} command
 */
export const allows = (view, command) => !view.ruled_out?.includes(command);

/**
 * Whether a player was still in when their tournament's table ended. The view has them as "out"
 * of that game, though they may be through to the next round.
 * @param {View} view
 * @param {Seat} seat
 */
export const lastedAtTable = ({ tournament, places }, { player }) =>
  Boolean(tournament) && places.some((one) => one.player === player && !one.going_out);

/**
 * The table's own title for a named hand, if it has given one.
 * @param {View} view
 * @param {string} name
 * @returns {string | undefined}
 */
export const clubTitle = ({ options }, name) =>
  options.ranking?.find((/** @type {{name?: string}} */ entry) => name && entry.name === name)
    ?.title;

/**
 * The values that dice can give this card. Most cards have none.
 * @param {Rules} rules
 * @param {Card} card
 */
export function rolledValues(rules, card) {
  if (!card.code.endsWith(":imposter")) return [];
  return rules.deck.flatMap(({ suit, value }) => (suit === card.suit && value ? value : []));
}

/** @param {View} view */
export const handIsLive = ({ hand, last_hand: last, real_cards: real }) =>
  !real && hand > (last?.hand ?? 0);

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
export const lacksChips = ({ phase, turn, seats, real_cards: real }) =>
  !real &&
  phase === "between_hands" &&
  turn === null &&
  seats.filter((seat) => seat.state === "waiting" && !seat.awaiting_claim).length > 1;

/**
 * Whether the first deal is still to come, and so is an invited player.
 * @param {View} view
 */
export const awaitsInvited = ({ hand, seats }) =>
  hand === 0 && seats.some(({ kind }) => kind === "open");
