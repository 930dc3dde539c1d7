// @ts-check
// A round's tables, and the clock and stakes that they play by.

import { get } from "../client/api.js";
import { h } from "../page/dom.js";
import { counted, number, words } from "../page/words.js";
import { FORCED_BETS } from "../setup/options.js";

/** @import {View} from "../client/types.js" */
/** @import {Standing, Table, Tournament} from "./client.js" */

const MOST_READ = 12; // tables whose own view is fetched

/**
 * Gives a function that fetches the views of a round's first tables, each once a hand.
 * @param {string} token
 */
export function createTableReader(token) {
  /** @type {Map<string, {mark: string, view: View}>} */
  let known = new Map();

  /** @param {Tournament} tournament */
  return async ({ tables, status, paused }) => {
    const playing = tables.filter((table) => status === "playing" && table.status === "playing");
    const reading = playing.slice(0, MOST_READ).map(async ({ game, hands }) => {
      const [mark, last] = [`${hands} ${paused}`, known.get(game)];
      // A timer starts, stops and goes on a moment after the tournament says so.
      const settled = last?.view.hand && (last.view.status === "paused") === paused;
      /** @type {View} */
      const view = last?.mark === mark && settled ? last.view : await get(`games/${game}`, token);
      return /** @type {const} */ ([game, { mark, view }]);
    });
    known = new Map(await Promise.all(reading));
    return [...known.values()].map(({ view }) => view);
  };
}

/**
 * When a timed table's time is up: an instant, or the milliseconds left if its timer stands.
 * @param {View} [view]
 */
export function timeUp(view) {
  if (!view?.ends?.minutes) return null;
  const { played_ms: played = 0, read_at: readAt = null } = view.timer ?? {};
  const left = view.ends.minutes * 60_000 - played;
  return readAt ? new Date(Date.parse(readAt) + left).toISOString() : left;
}

/** @param {View} [view] */
export function stakesWords(view) {
  if (!view) return "";
  const { options, next_level: next } = view;
  const stakes = FORCED_BETS.filter((name) => options[name] > 0).map(
    (name) => `${words(name)} ${number(options[name])}`,
  );
  const from = next?.from_hand ? `hand ${next.from_hand}` : `minute ${next?.from_minute}`;
  return [...stakes, ...(next ? [`Next level at ${from}`] : [])].join(" · ");
}

/**
 * @param {Tournament} tournament
 * @param {Record<string, string>} stakes By game.
 * @param {((game: string) => object) | null} linkFor The attributes of a link to a table.
 */
export function drawTables({ tables, standings, rounds, stage, you }, stakes, linkFor) {
  const byNumber = new Map(standings.map((row) => [row.entrant, row]));
  const length = rounds[stage ?? 0].ends.hands;
  /** @param {Table} table */
  const progress = ({ status, hands }) =>
    status === "ended" || hands >= (length ?? Infinity)
      ? `Finished, ${counted(hands, "hand")}`
      : `Hand ${hands + 1}${length ? ` of ${length}` : ""}`;
  /** @param {Standing} [row] */
  const seat = (row) =>
    row &&
    h(
      "li",
      { "data-out": row.out, "data-own": row.entrant === you?.entrant },
      h("bdi", row.name),
      h("span", row.out ? "out" : number(row.stack)),
    );
  return tables.map((table) => {
    const name = `Table ${table.table}`;
    return h(
      "section.panel.drawn-table",
      { "aria-label": name },
      h(
        "div.tags",
        h("h3", linkFor ? h("a", linkFor(table.game), name) : name),
        h("small", progress(table)),
      ),
      h(
        "ol",
        table.entrants.map((entrant) => seat(byNumber.get(entrant))),
      ),
      stakes[table.game] && h("small", stakes[table.game]),
    );
  });
}
