// @ts-check
// Takes an entrant to each new table, from whatever screen their tab is on.

import { Problem } from "../client/api.js";
import { linkTo } from "../page/link.js";
import { thisTab } from "../page/memory.js";
import { keepToken } from "../page/tokens.js";
import { randomHex } from "../protection/seat-key.js";
import { callPlayer } from "../table/turn-alert.js";
import { act, followTournament, ownStanding } from "./client.js";

/** @import {Tournament} from "./client.js" */
/**
 * @typedef {object} Entry The one that this tab plays.
 * @property {string} id
 * @property {string} token
 * @property {string} [table] The last that it was taken to.
 * @property {number} [stirred] The last round to whose draw it added entropy.
 */

export const LONGEST_WAIT_SECONDS = 20;

/**
 * Keeps an entrant's view in mind, and goes to their table if it is a new one. That happens once,
 * so they may look at other screens during a round.
 * @param {Tournament} view
 * @param {string} token
 */
export function takeSeat(view, token) {
  const { id, you, status, round } = view;
  if (!you) return;
  /** @type {Entry | undefined} */
  const kept = thisTab.recall("entry");
  const entry = kept?.token === token ? kept : { id, token };
  if (status === "ended" || ownStanding(view)?.out) {
    if (entry === kept) thisTab.forget("entry");
    return;
  }
  if (status !== "playing" && entry.stirred !== round + 1) {
    entry.stirred = round + 1;
    // Nobody asked for this, so a refusal is no message. Another tab may have added its own.
    act(id, { type: "entropy", value: randomHex(16) }, token).catch(ignoreRefusal);
  }
  const isNew = you.game !== null && you.game !== entry.table;
  thisTab.remember("entry", { ...entry, table: you.game ?? entry.table });
  if (!you.game || !you.seat_token) return;
  keepToken(you.game, you.seat_token);
  if (!isNew || new URLSearchParams(location.hash.slice(1)).get("game") === you.game) return;
  callPlayer();
  location.hash = linkTo({ game: you.game });
}

/** @param {unknown} problem */
function ignoreRefusal(problem) {
  if (!(problem instanceof Problem)) throw problem;
}

/** @type {AbortSignal | undefined} The screen that follows the tab's entry by itself. */
let followedBy;

/**
 * Follows a tournament for a screen that shows it.
 * @type {typeof followTournament}
 */
export function followAndSit(id, token, { onView, ...settings }) {
  if (thisTab.recall("entry")?.token === token) followedBy = settings.signal;
  return followTournament(id, token, {
    ...settings,
    onView(view) {
      takeSeat(view, token);
      return onView(view);
    },
  });
}

/**
 * Follows the tab's entry, unless the screen that has just opened does.
 * @param {AbortSignal} signal
 */
export function watchForTable(signal) {
  /** @type {Entry | undefined} */
  const entry = thisTab.recall("entry");
  if (!entry || followedBy === signal) return;
  const done = new AbortController();
  followTournament(entry.id, entry.token, {
    seconds: LONGEST_WAIT_SECONDS,
    ownOnly: true,
    signal: AbortSignal.any([signal, done.signal]),
    onView: (view) => (thisTab.recall("entry") ? takeSeat(view, entry.token) : done.abort()),
  }).catch((problem) => {
    ignoreRefusal(problem);
    thisTab.forget("entry"); // its token has ended, or its tournament is deleted
  });
}
