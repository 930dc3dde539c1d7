// @ts-check
// The plays of a hand, found among its events. Reviews, what-ifs and disputes all name a play by
// its first event.

/** @import {Entry, Rules} from "../client/types.js" */
/** @typedef {{seq: number, lastSeq: number, seat: number}} PlayMade */

const AFTER_A_PLAY = ["turn_started", "phase_started", "hand_ended", "action_signed"];

/**
 * A turn that the server played counts as one play.
 * @param {Entry[]} events
 * @param {Rules} rules
 */
export function playsMade(events, rules) {
  /** @type {PlayMade[]} */
  const plays = [];
  /** @type {PlayMade | null} */
  let current = null;
  let onTurn = 0;
  for (const { seq, type, command, data } of events) {
    if (type === "turn_started") onTurn = data.seat;
    if (type === "turn_timed_out" || (command && rules.actions.includes(command.type))) {
      current = { seq, lastSeq: seq, seat: onTurn };
      plays.push(current);
    } else if (current && !command && !AFTER_A_PLAY.includes(type) && data.seat === current.seat) {
      current.lastSeq = seq;
    } else {
      current = null;
    }
  }
  return plays;
}

/**
 * The play that an event is part of, if any.
 * @param {PlayMade[]} plays
 * @param {number} at
 */
export const playAt = (plays, at) => plays.find(({ seq, lastSeq }) => seq <= at && at <= lastSeq);
