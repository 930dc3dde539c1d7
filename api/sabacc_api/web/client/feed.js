// @ts-check
// Follows what happens in all of a host's games.

import { get, Problem, pause, send, throwUnreachable } from "./api.js";
import { shareSlots } from "./stream-slots.js";

const WAIT_SECONDS = 20;
const PAGE = 100;
// After news the screen rests, the longer the slower it was to read again, to spare a busy server.
const [LEAST_REST_MS, MOST_REST_MS, REST_FOR_EACH_MS] = [1000, 8000, 5];
const RETRY_MS = 3000;
const EXPIRED = "cursor_expired";

/**
 * The feed's end. Take it before reading what the feed is to keep up to date.
 * @param {string} token
 * @returns {Promise<string>}
 */
export const feedEnd = async (token) => (await get("feed?after=now", token)).cursor;

/**
 * Calls `onNews` with the types of the events that have come, or with null if some may have been
 * missed. It ends when `signal` aborts, and throws the Problem that trying again will not mend.
 * @param {string} token
 * @param {object} settings
 * @param {string} settings.after
 * @param {AbortSignal} settings.signal
 * @param {(types: string[] | null) => Promise<unknown>} settings.onNews
 * @param {() => void} settings.onLost
 */
export async function followFeed(token, { after, signal, onNews, onLost }) {
  if (signal.aborted) return;
  const currentSlot = shareSlots(signal);
  let behind = false;
  let took = 0;

  /** @param {string[] | null} types */
  async function tell(types) {
    const start = performance.now();
    await onNews(types);
    took = performance.now() - start;
  }

  async function listen() {
    const slot = currentSlot(); // a wait holds a connection, as a stream does
    const limits = [signal, AbortSignal.timeout(1500 * WAIT_SECONDS), ...(slot ? [slot] : [])];
    const path = `feed?after=${after}&limit=${PAGE}&wait=${slot ? WAIT_SECONDS : 0}`;
    try {
      const request = { token, headers: {}, signal: AbortSignal.any(limits) };
      const reply = /** @type {Response} */ (await send(path, request));
      /** @type {{items: {events: string[]}[], cursor: string}} */
      const { items, cursor } = await reply.json().catch(throwUnreachable);
      [after, behind] = [cursor, items.length === PAGE];
      if (items.length > 0 && !behind) await tell(items.flatMap(({ events }) => events));
    } catch (problem) {
      if (!slot?.aborted) throw problem;
      behind = true;
    }
  }

  async function catchUp() {
    after = await feedEnd(token);
    await tell(null);
    behind = false;
  }

  while (!signal.aborted) {
    try {
      await (behind ? catchUp() : listen());
      await pause(Math.min(Math.max(LEAST_REST_MS, took * REST_FOR_EACH_MS), MOST_REST_MS));
    } catch (problem) {
      if (signal.aborted) return;
      const mends = problem instanceof Problem && (problem.passing || problem.code === EXPIRED);
      if (!mends) throw problem;
      behind = true;
      onLost();
      await pause(RETRY_MS);
    }
  }
}
