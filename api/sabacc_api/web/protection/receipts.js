// @ts-check
// The receipts that this browser was given: the server's signed word for a game's history so far.

import { forget, recall, remember } from "../page/memory.js";
import { handIsLive } from "../table/traits.js";

/** @import {Entry, View} from "../client/types.js" */
/** @import {Receipt} from "../verify.js" */

/**
 * @typedef {object} Kept
 * @property {Receipt} receipt
 * @property {number} hand The hand whose export must hold its event.
 * @property {{value: string, hand: number}} [entropy] What was added, and for which deal.
 */

const MOST_GAMES = 10;
const MOST_RECENT = 100;
const MOST_OLDER = 100; // one for each hand
const GAMES = "games with receipts";

/** @type {(game: string) => Kept[]} */
export const keptFor = (game) => recall(`receipts:${game}`) ?? [];

/**
 * @param {string} game
 * @param {{receipt: Receipt, events: Entry[], game: View}} reply To any command.
 * @param {string} [entropy] The value that the command added.
 */
export function keepReceipt(game, { receipt, events, game: view }, entropy) {
  const inHand = handIsLive(view) || events.some(({ type }) => type === "hand_ended");
  /** @type {Kept} */
  const newest = { receipt, hand: inHand ? view.hand : view.hand + 1 };
  if (entropy) newest.entropy = { value: entropy, hand: view.hand + 1 };
  // A later receipt replaces no recent one, since it might be of a history rewritten in between.
  const all = [...keptFor(game), newest];
  const older = all.slice(0, -MOST_RECENT).filter(({ hand }, n) => hand !== all[n + 1].hand);
  remember(`receipts:${game}`, [...older.slice(-MOST_OLDER), ...all.slice(-MOST_RECENT)]);

  /** @type {string[]} */
  const games = [...new Set([game, ...(recall(GAMES) ?? [])])];
  for (const oldest of games.splice(MOST_GAMES)) forget(`receipts:${oldest}`);
  remember(GAMES, games);
}

/** @type {(game: string, hand: number) => string[]} The values that were added for that deal. */
export const entropyFor = (game, hand) =>
  keptFor(game).flatMap(({ entropy }) => (entropy?.hand === hand ? [entropy.value] : []));
