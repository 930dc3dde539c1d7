// @ts-check
// What each seat did last in a hand, in a word or two.

import { number } from "../page/words.js";

/** @import {Entry} from "../client/types.js" */

/** @type {Record<string, string>} */
const PAST = {
  bet: "Bet",
  call: "Called",
  call_hand: "Called the hand",
  check: "Checked",
  discard: "Discarded",
  draw: "Drew",
  fold: "Folded",
  gain: "Drew",
  improve: "Improved",
  junk: "Junked",
  pass: "Passed",
  peek: "Drew",
  play_token: "Played a token",
  protect: "Protected a card",
  raise: "Raised to",
  select: "Selected",
  stand: "Stood",
  swap: "Swapped",
  take: "Took a card",
  trade: "Traded",
};

/**
 * @param {Entry[]} events Those of one hand, as far as the table has shown them.
 * @returns {Map<number, string>} By seat.
 */
export function lastPlays(events) {
  const plays = new Map();
  let actor, kind;
  for (const { type, by, command, data } of events) {
    if (command) kind = command.type;
    // A discard that only finishes a draw would hide it.
    if (command && command.type in PAST && !(kind === "discard" && by === actor)) {
      const verb = PAST[command.type];
      plays.set(by, command.to ? `${verb} ${number(command.to)}` : verb);
      actor = by;
    }
    // Spike's `gain` is a trade if a card goes with it, which only its events tell.
    if (kind === "gain" && type === "cards_discarded") plays.set(actor, PAST.trade);
    if (type === "phase_started") actor = kind = null;
    if (type === "turn_timed_out")
      plays.set(data.seat, data.cause === "away" ? "Away" : "Timed out");
  }
  return plays;
}
