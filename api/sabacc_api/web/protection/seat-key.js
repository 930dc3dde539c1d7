// @ts-check
// A seat's own Ed25519 key, and the proof that it gives an action (docs/record-format.md).

import { recall, remember } from "../page/memory.js";
import { commitment, fromHex, playStatement, toHex, utf8 } from "../verify.js";

/** @import {Action, View} from "../client/types.js" */

/**
 * @typedef {object} SeatKey
 * @property {string} privateKey
 * @property {string} publicKey
 * @property {number} [since] An event by which the seat had it.
 */

const PKCS8_PREFIX = "302e020100300506032b657004220420"; // RFC 8410's wrapping of the 32 bytes

/** @type {(bytes: number) => string} */
export const randomHex = (bytes) => toHex(crypto.getRandomValues(new Uint8Array(bytes)));

/** @type {(game: string, player?: string | null) => SeatKey | undefined} */
export const keyOf = (game, player) => recall(`seat key:${game}:${player}`);

/** @type {(game: string, player: string | null, key: SeatKey) => boolean} Gives whether it lasts. */
export const keepKey = (game, player, key) => remember(`seat key:${game}:${player}`, key);

/** @param {string} privateKey */
const imported = (privateKey) =>
  crypto.subtle.importKey("pkcs8", fromHex(PKCS8_PREFIX + privateKey), "Ed25519", true, ["sign"]);

/**
 * @param {string} privateKey
 * @returns {Promise<SeatKey>}
 */
export async function keyFrom(privateKey) {
  const { x = "" } = await crypto.subtle.exportKey("jwk", await imported(privateKey));
  const bytes = atob(x.replaceAll("-", "+").replaceAll("_", "/"));
  return { privateKey, publicKey: toHex(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))) };
}

/**
 * The action as it is posted, signed as an answer to that view.
 * @param {Action} action
 * @param {View} view
 * @param {SeatKey} key
 */
export async function signed({ seen_seq: _, ...action }, { id, seq, head }, { privateKey }) {
  const salt = randomHex(16);
  const statement = utf8(playStatement(id, head, await commitment(salt, action)));
  const signature = await crypto.subtle.sign("Ed25519", await imported(privateKey), statement);
  return { ...action, seen_seq: seq, proof: { salt, signature: toHex(signature) } };
}
