// @ts-check
// The leaderboard of an app key's accounts, for all time or for a season.

import { h } from "../page/dom.js";
import { number } from "../page/words.js";
import {
  csvButton,
  deskLink,
  figures,
  filterField,
  getPage,
  labelQuery,
  netWithDebts,
  pageLinks,
  ruleSetFilter,
  withQuery,
} from "./lists.js";

/** @import {Desk} from "./lists.js" */
/**
 * @typedef {{account: string, name: string | null, rank: number | null, games: number,
 *   games_won: number, points: number, hands: number, hands_won: number, net: number,
 *   owed: number}} Row
 */

/** @type {Record<string, string>} The columns that can rank, by the API's `sort`. */
export const RANKINGS = { games_won: "Wins", points: "Points", hands_won: "Hands won", net: "Net" };

/** @param {Desk} desk */
export const leaderboardFilters = (desk) => [
  filterField(desk, "Played from", "from", { type: "date" }),
  filterField(desk, "Up to", "to", { type: "date" }),
  ruleSetFilter(desk),
  filterField(desk, "Table's name or label", "label", { placeholder: "season=spring" }),
];

/**
 * Midnight where the visitor is, some days after the start of a date.
 * @param {string | undefined} date
 * @param {number} days
 */
function midnight(date, days) {
  if (!date) return null;
  const instant = new Date(`${date}T00:00`);
  instant.setDate(instant.getDate() + days);
  return instant.toJSON();
}

/**
 * The parts of a link that choose a season and its ranking.
 * @param {Desk["link"]} link
 */
export const seasonIn = ({ from, to, ruleset, label, sort }) => ({
  from,
  to,
  ruleset,
  label,
  sort,
});

/** @param {Desk["link"]} link */
export const seasonQuery = ({ from, to, ruleset, label = "", sort }) => ({
  ruleset,
  played_after: midnight(from, 0),
  played_before: midnight(to, 1),
  ...labelQuery(label),
  sort,
});

/** @param {Desk} desk */
export async function leaderboard(desk) {
  const [season, query] = [seasonIn(desk.link), seasonQuery(desk.link)];
  /** @type {{accounts: Row[], next: string | null}} */
  const { accounts, next } = await getPage(desk, "accounts", query);
  if (accounts.length === 0) {
    return h(
      "p.quiet",
      "Nobody with an account has played here. The host gives players theirs under a table's ",
      "“Results and accounts”.",
    );
  }
  const rows = accounts.map((row) => [
    [
      h("span.quiet", `${row.rank}. `),
      h(
        "a",
        { href: deskLink({ ...season, account: row.account }), "data-key": row.account },
        h("bdi", row.name ?? row.account),
      ),
      row.name && h("small.account-id", row.account),
    ],
    ...[row.games, row.games_won, row.points, row.hands_won].map(number),
    netWithDebts(row),
  ]);
  const heads = Object.entries(RANKINGS).map(([sort, label]) =>
    h("a", { href: deskLink({ tab: desk.link.tab, ...season, sort }), "data-key": sort }, label),
  );
  const table = figures("Leaderboard", ["Player", "Games", ...heads], rows);
  table.classList.add("ranked");
  heads[Object.keys(RANKINGS).indexOf(season.sort ?? "net")].parentElement.ariaSort = "descending";
  return [
    table,
    pageLinks(desk, next),
    h("div", csvButton(desk, "leaderboard", withQuery("accounts", { ...query, limit: 1000 }))),
  ];
}
