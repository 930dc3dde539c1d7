// @ts-check
// Tells a player what was done to their seat without them: a time-out, a removal, or no chips left.

import { h } from "../page/dom.js";
import { lastedAtTable } from "./traits.js";

/** @import {Entry, View} from "../client/types.js" */

/** @param {View} first */
export function createOwnNews({ you }) {
  const element = h("p.own-news", { "aria-live": "assertive" });
  let heard = "";

  /** @param {Entry} event */
  function hear({ type, by, command, data }) {
    if (you === null) return;
    if (by === you && command && command.type !== "entropy") heard = "";
    if (data.seat !== you) return;
    if (type === "leave_requested" && by === "host") heard = "The host removed you from the table.";
    if (type === "turn_timed_out" && data.cause === "clock") {
      heard = "Your time ran out, so the server played for you.";
    }
    if (type === "seat_sat_out" && by !== you) {
      heard = "Your time ran out too often, so you are sitting out.";
    }
  }

  /** @param {View} view The one on the table, so that a result is not given away early. */
  function show(view) {
    const text = [heard, chipsWords(view)].filter(Boolean).join(" ");
    if (element.textContent !== text) element.textContent = text;
  }

  return { element, hear, show };
}

/** @param {View} view */
function chipsWords(view) {
  const seat = view.seats[view.you ?? -1];
  if (!seat || seat.leaving || view.winners.includes(seat.seat)) return "";
  if (lastedAtTable(view, seat)) return "";
  if (seat.state === "out")
    return `You ${seat.stack ? "" : "have no chips left, and "}are out of the game.`;
  if (seat.state !== "waiting" || view.status === "ended") return "";
  return seat.stack === 0 ? "You have run out of chips. The host can add more." : "";
}
