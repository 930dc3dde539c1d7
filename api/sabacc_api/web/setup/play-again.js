// @ts-check
// A new table like an earlier one, with its rules, players, accounts, name and labels.

import { get } from "../client/api.js";
import { recall } from "../page/memory.js";
import { startTable } from "./new-table.js";

/** @import {View} from "../client/types.js" */

/**
 * The visitor keeps the seat that they had as the host in this browser, if they still have it.
 * @param {string} id
 */
export async function playAgain(id) {
  const token = recall(`hosted:${id}`)?.seatToken;
  /** @param {import("../client/api.js").Problem} problem */
  const replaced = (problem) => (problem.passing ? Promise.reject(problem) : null);
  /** @type {[View, View | null | undefined]} */
  const [view, asPlayer] = await Promise.all([
    get(`games/${id}`, recall("key")),
    token && get(`games/${id}`, token).catch(replaced),
  ]);
  // The new table has no empty seats.
  const taken = view.seats.filter(({ kind }) => kind !== "empty");
  const own = taken.findIndex(({ seat }) => seat === asPlayer?.you);
  const settings = { like: id, metadata: view.metadata, wait_for_invited: true };
  const names = taken.map((seat) => (seat.player ? seat.display_name : undefined));
  await startTable(settings, own, names);
}
