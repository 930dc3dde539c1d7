// @ts-check
// The tournament that a link names, and following it as it changes.

import { get, Problem, pause, post, send, throwUnreachable } from "../client/api.js";
import { shareSlots } from "../client/stream-slots.js";

/**
 * @typedef {{entrant: number, name: string, bot: string | null, stack: number, out: boolean,
 *   out_by: "knocked_out" | "cut" | "withdrew" | null, round: number, place: number | null,
 *   points: number | null}} Standing
 * @typedef {{table: number, game: string, entrants: number[], status: "playing" | "ended",
 *   hands: number}} Table
 * @typedef {{ends: {hands?: number, minutes?: number, players?: number},
 *   advance?: {per_table?: number, overall?: number} | null}} Round
 */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {number} seq
 * @property {string | null} name
 * @property {"registering" | "playing" | "break" | "ended"} status
 * @property {boolean} paused
 * @property {number} round
 * @property {number | null} stage
 * @property {string | null} next_round_at
 * @property {boolean} entries_open
 * @property {string} ruleset
 * @property {"dealt" | "real"} cards
 * @property {Round[]} rounds
 * @property {number[]} points
 * @property {Table[]} tables
 * @property {Standing[]} standings
 * @property {{entrant: number, game: string | null, seat_token: string | null} | null} [you]
 */

const SHORTEST_GAP_MS = 1000; // in a large field, every entry wakes everyone
const PATIENCE_MS = 5000;

/**
 * It goes into the path of requests, so it must be nothing but an id.
 * @param {{tournament?: string}} link
 */
export function tournamentId({ tournament = "" }) {
  if (/^[\w-]+$/.test(tournament)) return tournament;
  throw new Problem({ code: "not_found", detail: "The link's tournament is not an id." });
}

/** @type {(id: string, token: string) => Promise<Tournament>} */
export const getTournament = (id, token) => get(`tournaments/${id}`, token);

/** @type {(id: string, action: object, token: string) => Promise<{tournament: Tournament}>} */
export const act = (id, action, token) => post(`tournaments/${id}/actions`, action, token);

/** @param {{name: string | null}} tournament */
export const nameOf = ({ name }) => name ?? "Tournament";

/** @param {Tournament} tournament */
export const ownStanding = ({ standings, you }) =>
  standings.find(({ entrant }) => entrant === you?.entrant);

/**
 * Calls `onView` at once, after each change, and every `seconds`, since a hand moves stacks without
 * an event of the tournament. It ends with the tournament, and throws what a retry will not mend.
 * @param {string} id
 * @param {string} token
 * @param {object} settings
 * @param {number} settings.seconds
 * @param {boolean} [settings.ownOnly] Leaves out everyone else's standings.
 * @param {AbortSignal} settings.signal
 * @param {(view: Tournament) => unknown} settings.onView
 * @param {() => void} [settings.onLost]
 */
export async function followTournament(id, token, { seconds, ownOnly, signal, onView, onLost }) {
  if (signal.aborted) return;
  const currentSlot = shareSlots(signal); // a long poll holds a connection, as a stream does
  /** @type {Tournament | undefined} */
  let view;
  while (!signal.aborted && view?.status !== "ended") {
    const gap = pause(SHORTEST_GAP_MS * (currentSlot() ? 1 : 3));
    const wait = view && currentSlot() ? `after=${view.seq}&wait=${seconds}` : "wait=0";
    const patience = AbortSignal.timeout(seconds * 1000 + PATIENCE_MS);
    try {
      const path = `tournaments/${id}?${wait}${ownOnly ? "&limit=0" : ""}`;
      const request = { token, headers: {}, signal: AbortSignal.any([signal, patience]) };
      const reply = /** @type {Response} */ (await send(path, request));
      view = /** @type {Tournament} */ (await reply.json().catch(throwUnreachable));
      if (!signal.aborted) await onView(view);
    } catch (problem) {
      if (signal.aborted) return;
      if (!(problem instanceof Problem && problem.passing)) throw problem;
      view = undefined;
      onLost?.();
    }
    await gap;
  }
}
