// @ts-check
// Decides which view is on the table. Bots answer at once, and the next hand may follow by itself,
// so the table trails the game: it shows bots' moves one by one, and holds a result to be read.

import { pause } from "../client/api.js";
import { recall } from "../page/memory.js";
import { handIsLive } from "./traits.js";

/** @import {Entry, View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */

const BEAT_MS = 800;
const LONGEST_TRAIL_MS = 8000;
const LONGEST_HOLD_MS = 10_000;
const SHARE_OF_A_CLOCK = 1 / 5; // of a turn's time, for each of the trail and the hold
const MOST_EVENTS = 200; // a table that is further behind jumps to the present

export const isPaced = () => recall("pace") !== "at once";

/**
 * @param {Game} game Its `view` is kept as the newest.
 * @param {(shown: View, state: "live" | "trailing" | "held") => void} draw
 * @param {AbortSignal} signal
 */
export function createPacer(game, draw, signal) {
  let shown = game.view;
  let running = false;
  let readHand = 0; // the last hand whose result needs no holding
  /** @type {(() => void) | null} */
  let endHold = null;

  const redraw = () =>
    draw(shown, endHold ? "held" : shown.seq < game.view.seq ? "trailing" : "live");

  /** @param {number} ms */
  const withinClock = (ms) =>
    Math.min(ms, (game.view.turn_seconds ?? Infinity) * 1000 * SHARE_OF_A_CLOCK);

  /** @param {View} view */
  async function show(view) {
    if (view.hand > shown.hand && shown.hand > readHand && showsOwnResult(shown)) {
      await new Promise((resume) => {
        endHold = () => resume(null);
        if (view.turn_seconds) setTimeout(resume, withinClock(LONGEST_HOLD_MS));
        redraw();
      });
      endHold = null;
      readHand = shown.hand;
      if (game.view.seq > view.seq) return false;
    }
    shown = view;
    redraw();
    return true;
  }

  /** @param {View} target */
  async function walkTo(target) {
    // Pacing is a comfort, so a request that fails only makes the table jump.
    const stops = await stopsBetween(game, shown, target).catch(() => []);
    const moves = stops.length || 1;
    const beat = isPaced() ? Math.min(BEAT_MS, withinClock(LONGEST_TRAIL_MS) / moves) : 0;
    for (const seq of stops) {
      const view = seq === shown.seq ? shown : await game.get(`?at=${seq}`).catch(() => null);
      if (!view || signal.aborted) break;
      if (!(await show(view))) return;
      await pause(beat);
    }
    await show(target);
  }

  return {
    /** @param {View} view From the stream or a reply, which may both bring the same one. */
    async update(view) {
      if (view.seq <= game.view.seq) return;
      game.view = view;
      if (running) return redraw();
      running = true;
      try {
        while (shown.seq < game.view.seq && !signal.aborted) await walkTo(game.view);
      } finally {
        running = false;
      }
    },
    /** Lets the table go on past the result that it shows. */
    moveOn() {
      readHand = shown.hand;
      endHold?.();
    },
    redraw,
  };
}

/** @param {View} view */
const showsOwnResult = ({ last_hand: last, hand, you, real_cards: real }) =>
  !real && last?.hand === hand && you !== null && last.dealt_in.includes(you);

/**
 * The events after which the table stands still: those before a bot's move, and before a deal.
 * @param {Game} game
 * @param {View} from
 * @param {View} to
 */
async function stopsBetween(game, from, to) {
  const paced = isPaced() && to.seats.some(({ bot }) => bot);
  const missesResult = to.hand > from.hand && handIsLive(from);
  const count = to.seq - from.seq;
  if (!(paced || missesResult) || count > MOST_EVENTS || document.hidden) return [];
  /** @type {{events: Entry[]}} */
  const { events } = await game.get(`/events?after=${from.seq}&limit=${count}`);
  const stops = new Set();
  let before = from.seq;
  for (const { seq, type, by, command } of events) {
    if (command) before = seq - 1;
    const byBot = command && typeof by === "number" && to.seats[by]?.bot;
    const afterResult = type === "hand_started" && before > from.seq;
    if (afterResult || (paced && byBot)) stops.add(before);
  }
  return [...stops];
}
