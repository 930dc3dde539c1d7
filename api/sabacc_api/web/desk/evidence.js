// @ts-check
// What the record shows about a disputed play, in words.

import { h } from "../page/dom.js";
import { number, words } from "../page/words.js";
import { playWords } from "../table/plays.js";

/** @import {Action, Rules} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/** @import {HeardDispute} from "./dispute-facts.js" */

/**
 * @typedef {object} Evidence
 * @property {number} last_seq
 * @property {string} display_name
 * @property {"seat" | "bot" | "clock" | "away"} sent_by
 * @property {boolean} reclaimed
 * @property {boolean} signed
 * @property {number | null} ms_to_spare
 * @property {Action[]} legal_actions
 * @property {boolean} complete
 * @property {{text: string}[]} history
 */

const MOST_OF_A_KIND = 4; // more plays of one kind are counted, not listed

/**
 * Gives null for a dispute that names no play.
 * @param {Game} game
 * @param {HeardDispute & {evidence: Evidence | null}} dispute
 */
export function drawEvidence(game, { hand, seats, evidence }) {
  if (!evidence) return null;
  const sentences = [sender(evidence), timing(evidence), choices(evidence, seats, game.rules)];
  return h(
    "div.evidence",
    { role: "group", "aria-label": "Evidence" },
    h("small", "The play in dispute"),
    h("p", h("b", evidence.history.map(({ text }) => text).join(" "))),
    h(
      "ul.notes",
      sentences.map((sentence) => h("li", sentence)),
    ),
    h("a", { href: game.link({ hand, at: evidence.last_seq }) }, "Replay this play"),
  );
}

/** @param {Evidence} evidence */
function sender({ sent_by: sentBy, display_name: name, signed, reclaimed }) {
  if (sentBy === "bot") return `${name} is a bot, so the server chose this play.`;
  if (sentBy === "clock") return `The server played for ${name}, whose time ran out.`;
  if (sentBy === "away") return `The server played for ${name}, who was away.`;
  const proof = signed
    ? `It came from ${name}'s seat, signed. The audit checks that signature.`
    : `It came from ${name}'s seat, unsigned, so only the server vouches for who sent it.`;
  return reclaimed ? `${proof} The host had replaced that seat's link, and could use it.` : proof;
}

/** @param {Evidence} evidence */
function timing({ ms_to_spare: spare }) {
  if (spare === null) return "The turn had no deadline.";
  const seconds = number(Math.abs(spare) / 1000);
  const gap = `${seconds} ${seconds === "1" ? "second" : "seconds"}`;
  return `It was recorded ${gap} ${spare > 0 ? "before" : "after"} the deadline.`;
}

/**
 * @param {Evidence} evidence
 * @param {HeardDispute["seats"]} seats
 * @param {Rules} rules
 */
function choices({ legal_actions: plays, complete, display_name: name }, seats, rules) {
  const table = { seats: Object.fromEntries(seats.map((seat) => [seat.seat, seat])) };
  const told = [...Map.groupBy(plays, (play) => play.type)].flatMap(([type, ofAKind]) =>
    ofAKind.length > MOST_OF_A_KIND
      ? `${words(type)} (${ofAKind.length} ways)`
      : ofAKind.map((play) => playWords(play, table, rules) + (play.to ? " at least" : "")),
  );
  return [
    told.length > 0 && `The legal plays were: ${told.join("; ")}. `,
    !complete && `Any play that needs ${name}'s hidden cards or tokens is left out.`,
  ];
}
