// @ts-check
// Whose side a hand is studied from.

/** @import {Hand} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */

/**
 * The seat in which the token's player, or its sharer, was dealt this hand. They may have left it.
 * @param {Game} game
 * @param {Hand} hand
 * @param {(path: string) => Promise<any>} get
 * @returns {Promise<number | null>}
 */
export async function seatPlayed(game, hand, get) {
  const { you } = game.role === "seat" ? await get(`?at=${hand.first_seq}`) : game.view;
  return hand.seats.some(({ seat }) => seat === you) ? you : null;
}

/**
 * The seat whose cards were chosen, if that is one of the hand's.
 * @param {Hand} hand
 * @param {string | null | undefined} as
 */
export const seatChosen = ({ seats }, as) =>
  seats.find(({ seat }) => String(seat) === as)?.seat ?? null;
