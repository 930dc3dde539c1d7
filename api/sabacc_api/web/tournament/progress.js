// @ts-check
// Where a tournament stands, and an entrant in it, in words.

import { counted, listed, ordinal } from "../page/words.js";
import { ownStanding } from "./client.js";

/** @import {Round, Standing, Tournament} from "./client.js" */

/** @param {Pick<Tournament, "status" | "round"> & {paused?: boolean}} view */
export function stageWords({ status, round, paused }) {
  const stage = {
    registering: "Entries are open",
    playing: `Round ${round}`,
    break: `Break before round ${round + 1}`,
    ended: "The tournament is over",
  }[status];
  return paused && status !== "ended" ? `${stage} · Paused` : stage;
}

/**
 * One sentence under the stage, for everyone.
 * @param {Tournament} view With all its standings.
 */
export function stageDetail({ status, stage, rounds, standings, next_round_at: due }) {
  const stillIn = counted(standings.filter(({ out }) => !out).length, "player");
  const winners = standings.filter(({ place }) => place === 1).map(({ name }) => name);
  switch (status) {
    case "registering":
      return `${stillIn} so far.`;
    case "playing":
      return `${stillIn} still in. ${roundWords(rounds[stage ?? 0])}`;
    case "break":
      return `${stillIn} still in.${due ? "" : " The organiser starts the next round."}`;
    default:
      return winners.length ? `Won by ${listed(winners)}.` : "No round was played.";
  }
}

/** @param {Round} round */
function roundWords({ ends: { hands, minutes, players = 1 }, advance }) {
  const length = hands ? counted(hands, "hand") : minutes && counted(minutes, "minute");
  return [
    length ? `Tables play for ${length}.` : `Tables play down to ${counted(players, "player")}.`,
    advance?.per_table && `Each sends on its best ${advance.per_table}.`,
    advance?.overall && `The cut keeps the best ${advance.overall}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const WAYS_OUT = {
  knocked_out: "You are out of the tournament",
  cut: "You did not make the cut",
  withdrew: "You are withdrawn from the tournament",
};

/**
 * What an entrant needs to know. It is empty while they are simply playing.
 * @param {Tournament} view
 */
export function ownNews(view) {
  const own = ownStanding(view);
  if (!own) return "";
  const { status, paused, round, tables, you, next_round_at: due } = view;
  if (status === "ended") {
    return own.place === 1 ? `You won the tournament${pointsWords(own)}!` : placeWords(own);
  }
  if (own.out_by) {
    return `${WAYS_OUT[own.out_by]}. ${placeWords(own) || "Your place is not settled yet."}`;
  }
  if (paused) return "The tournament is paused. A hand in play is finished first.";
  const soon = "This page will take you to your table";
  if (status === "registering") return `You are entered. ${soon}.`;
  if (status === "break") {
    return `Break. You are through to round ${round + 1}. ${soon}${due ? "" : " when the organiser starts it"}.`;
  }
  if (own.round < round) return `You start in the next round. ${soon}.`;
  if (tables.find(({ game }) => game === you?.game)?.status !== "ended") return "";
  const playing = tables.filter((table) => table.status === "playing").length;
  return `Your table has finished. Waiting for ${counted(playing, "other table")}.`;
}

/** @param {Standing} own */
const pointsWords = ({ points }) => (points ? `, with ${counted(points, "point")}` : "");

/** @param {Standing} own */
const placeWords = (own) => (own.place ? `You came ${ordinal(own.place)}${pointsWords(own)}.` : "");
