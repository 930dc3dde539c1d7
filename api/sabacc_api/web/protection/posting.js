// @ts-check
// Whatever a seat posts goes through here, to be signed if it has a key and to leave its receipt.

import { Problem } from "../client/api.js";
import { keepReceipt } from "./receipts.js";
import { keyOf, signed } from "./seat-key.js";

/** @import {Action, View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/** @import {SeatKey} from "./seat-key.js" */

export const KEY_IS_ELSEWHERE = "This seat signs its plays, and its key is not in this browser.";

/**
 * @param {Game} game
 * @returns {Game["post"]} What to use in place of its `post`.
 */
export function protectedPost(game) {
  const plainPost = game.post;
  let replied = game.view; // which the stream may not have brought yet
  let signedAt = 0;
  /** @type {Promise<unknown>} */
  let earlier = Promise.resolve();

  const newest = () => (replied.seq > game.view.seq ? replied : game.view);
  const seat = () => newest().seats[newest().you ?? -1];

  /** @type {Game["post"]} */
  async function post(path, body) {
    const reply = await plainPost(path, body);
    if (!reply.receipt) return reply;
    const { type, value } = /** @type {Action} */ (body);
    keepReceipt(game.id, reply, type === "entropy" ? value : undefined);
    if (reply.game.seq > replied.seq) replied = reply.game;
    return reply;
  }

  /**
   * Each proof needs a later view than the one before. A play moves on to one only while the turn
   * that it answers still stands, so the player never signs for a turn that they have not seen.
   * @param {string} path
   * @param {Action} action
   * @param {SeatKey} key
   */
  async function postSigned(path, action, key) {
    const seen = action.seen_seq ?? newest().seq;
    /** @type {View} */
    const answered = seen === newest().seq ? newest() : await game.get(`?at=${seen}`);

    /** @param {View} view */
    async function attempt(view) {
      if (action.seen_seq && turnIn(view) !== turnIn(answered)) {
        throw new Problem({ code: "stale", detail: "" });
      }
      const reply = await post(path, await signed(action, view, key));
      signedAt = view.seq;
      return reply;
    }

    try {
      return await attempt(answered.seq > signedAt ? answered : newest());
    } catch (problem) {
      // Another tab or device has signed with the same key, or a hand was dealt meanwhile.
      const curable = action.seen_seq ? ["unsigned"] : ["unsigned", "stale"];
      if (!(problem instanceof Problem && curable.includes(problem.code))) throw problem;
      return attempt(await game.get(""));
    }
  }

  /** @type {(path: string, action: Action) => Promise<any>} */
  async function act(path, action) {
    if (!seat()?.public_key) return post(path, action);
    const key = keyOf(game.id, seat().player);
    if (key && key.publicKey === seat().public_key) return postSigned(path, action, key);
    throw new Problem({ code: "unsigned", detail: KEY_IS_ELSEWHERE });
  }

  return (path, body) => {
    if (!path.startsWith("/actions")) return post(path, body);
    const action = /** @type {Action} */ (body);
    // Proofs go in order, and a deal waits for the entropy that is meant for it.
    const waits = seat()?.public_key || ["deal", "set_key"].includes(action.type);
    const reply = waits ? earlier.then(() => act(path, action)) : act(path, action);
    earlier = reply.catch(() => {});
    return reply;
  };
}

/**
 * All that a play depends on.
 * @param {View} view
 */
const turnIn = ({ hand, round, phase, turn, deadline, betting, seats }) =>
  JSON.stringify([
    [hand, round, phase, turn, deadline, betting],
    seats.map(({ cards, field }) => [cards, field]),
  ]);
