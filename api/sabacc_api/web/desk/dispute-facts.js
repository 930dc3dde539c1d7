// @ts-check
// A game's disputes, each with the players of its hand, since a seat may have another by now.

import { h } from "../page/dom.js";
import { number, seatName, when } from "../page/words.js";

/** @import {Dispute, Hand, Transfer} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/** @typedef {Dispute & {seats: Hand["seats"]}} HeardDispute */

export const DISPUTE_NEWS = ["dispute_opened", "dispute_ruled", "transfer_settled"];

/** @type {WeakMap<Game, Map<number, Hand["seats"]>>} */
const seatsByHand = new WeakMap();

/**
 * @param {Game} game
 * @returns {Promise<HeardDispute[]>}
 */
export async function loadDisputes(game) {
  const known = seatsByHand.get(game) ?? new Map();
  seatsByHand.set(game, known);
  const disputes = await game.getAll("disputes");
  for (const { hand } of disputes) {
    if (!known.has(hand)) known.set(hand, (await game.get(`/hands/${hand}`)).seats);
  }
  return disputes.map((dispute) => ({ ...dispute, seats: known.get(dispute.hand) }));
}

/**
 * @param {HeardDispute} dispute
 * @param {number} seat
 */
const nameIn = ({ seats }, seat) => seatName(seats.find((one) => one.seat === seat) ?? { seat });

/**
 * @param {HeardDispute} dispute
 * @param {Pick<Transfer, "from" | "to" | "chips"> & Partial<Transfer>} transfer
 */
export function transferWords(dispute, { from, to, chips, pending, owed }) {
  const [payer, payee] = [nameIn(dispute, from), nameIn(dispute, to)];
  if (owed === chips) return `${payer} owes ${payee} ${number(chips)}. No chips moved.`;
  const payment = `${payer} pays ${payee} ${number(chips)}`;
  if (pending) return `${payment}, once the live hand ends.`;
  return owed ? `${payment}, of which ${number(owed)} is owed.` : `${payment}.`;
}

/**
 * @param {string} party A player's id, or "host".
 * @param {{player: string | null}[]} seats
 */
export function partyName(party, seats) {
  const seat = seats.find(({ player }) => player === party);
  return party === "host" ? "The host" : seat ? seatName(seat) : "A former player";
}

/** @type {(who: string, instant: string, text: string) => HTMLElement} */
export const quote = (who, instant, text) =>
  h("blockquote", h("small", h("bdi", who), `, ${when(instant)}`), h("p", { dir: "auto" }, text));
