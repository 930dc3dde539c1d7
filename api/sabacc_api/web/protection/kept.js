// @ts-check
// What this browser has kept that bears on a record. Its own check uses it, and a download holds it.

import { readExport, Unreadable } from "../verify.js";
import { keptFor } from "./receipts.js";
import { keyOf } from "./seat-key.js";
import { serverKeys } from "./server-keys.js";

/** @import {Export, Kept, Receipt} from "../verify.js" */

/**
 * What was asked of the server, where a record has just come from it.
 * @typedef {object} Request
 * @property {string} game
 * @property {number} [scope] The hand.
 * @property {Receipt[]} due The receipts that its answer must bear out.
 * @property {string | null} [player]
 */

/**
 * @param {string} game
 * @param {number} [hand] Without it, the whole game's.
 */
export const receiptsOf = (game, hand) =>
  keptFor(game).flatMap((kept) => (!hand || kept.hand === hand ? [kept.receipt] : []));

/**
 * @param {Export} record
 * @param {Request} [request]
 * @returns {Promise<Kept>}
 */
export async function keptAbout({ events, manifest }, request) {
  const [game, first, last] = [events[0]?.game, events[0]?.seq, events.at(-1)?.seq ?? 0];
  /** @param {Receipt} receipt */
  const isWithin = ({ seq }) => seq >= first && seq <= last;
  const beyond = request?.due.filter((receipt) => !isWithin(receipt)) ?? [];
  const key = keyOf(game, request?.player ?? manifest?.viewer?.player);
  const since = key?.since ?? Infinity;
  return {
    keys: (await serverKeys()).seen,
    receipts: [...receiptsOf(game).filter(isWithin), ...beyond],
    seat_key: key && since <= last ? { public_key: key.publicKey, since } : null,
  };
}

/**
 * The export with its `kept`. The server's own bytes stay as they came, as they may be evidence.
 * @param {Blob} file
 * @param {Request} request
 */
export async function withKept(file, request) {
  try {
    const kept = await keptAbout(await readExport(file), request);
    return new Blob([`{"kept":${JSON.stringify(kept)},`, file.slice("{".length)]);
  } catch (error) {
    if (error instanceof Unreadable) return file;
    throw error;
  }
}
