// @ts-check
// The scorebooks that were last started in this browser.

import { get, Problem } from "../client/api.js";
import { recall, remember } from "../page/memory.js";

/** @import {View} from "../client/types.js" */
/** @typedef {{game: string, at: number}} Started */

const MOST_LISTED = 5;

/** @returns {Started[]} */
const started = () => recall("scorebooks") ?? [];

/** @param {string} game */
export const noteScorebook = (game) =>
  remember("scorebooks", [{ game, at: Date.now() }, ...started()].slice(0, MOST_LISTED));

/**
 * Those that this key can open, latest first. One may have been deleted from any device.
 * @param {string} key
 * @returns {Promise<{view: View, at: number}[]>}
 */
export async function recentScorebooks(key) {
  /** @param {Started} one */
  async function read({ game, at }) {
    try {
      return [{ view: await get(`games/${game}`, key), at }];
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.passing) throw problem;
      const others = started().filter((one) => one.game !== game);
      if (problem.code === "deleted") remember("scorebooks", others);
      return [];
    }
  }
  return (await Promise.all(started().map(read))).flat();
}
