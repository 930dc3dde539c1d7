// @ts-check
// The leaderboard of an app key's accounts, and one account's hands.

import { h } from "../page/dom.js";
import { drawNet } from "../page/figures.js";
import { linkTo } from "../page/link.js";
import { number, when } from "../page/words.js";
import {
  csvButton,
  deskLink,
  figures,
  filterField,
  gamesOf,
  getPage,
  labelQuery,
  netWithDebts,
  pageLinks,
  ruleSetFilter,
  tableName,
  withQuery,
} from "./lists.js";

/** @import {Desk} from "./lists.js" */
/**
 * @typedef {{account: string, games: number, hands: number, hands_won: number, net: number,
 *   owed: number}} Row
 */
/** @typedef {{game: string, hand: number, ended_at: string, net: number, won: boolean}} Played */

/** @param {Desk} desk */
export const leaderboardFilters = (desk) => [
  filterField(desk, "Tables started from", "from", { type: "date" }),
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

/** @param {Desk} desk */
export async function leaderboard(desk) {
  const { from, to, ruleset, label = "", skipped = 0 } = desk.link;
  const query = {
    ruleset,
    created_after: midnight(from, 0),
    created_before: midnight(to, 1),
    ...labelQuery(label),
  };
  /** @type {{accounts: Row[], next: string | null}} */
  const { accounts, next } = await getPage(desk, "accounts", query);
  if (accounts.length === 0) {
    return h("p.quiet", "No accounts. Give players theirs under a table's “Results and accounts”.");
  }
  const rows = accounts.map(({ account, games, hands, hands_won: won, net, owed }, index) => [
    [
      h("span.quiet", `${Number(skipped) + index + 1}. `),
      h("a", { href: deskLink({ account }) }, account),
    ],
    ...[games, hands, won].map(number),
    netWithDebts({ net, owed }),
  ]);
  return [
    figures("Leaderboard", ["Account", "Games", "Hands", "Won", "Net"], rows),
    pageLinks(desk, next, rows.length),
    h("div", csvButton(desk, "leaderboard", withQuery("accounts", { ...query, limit: 1000 }))),
  ];
}

/** @param {Desk} desk */
export async function accountHands(desk) {
  const { account = "" } = desk.link;
  /** @type {{hands: Played[], next: string | null}} */
  const { hands, next } = await getPage(desk, `accounts/${encodeURIComponent(account)}/hands`);
  const games = await gamesOf(desk, hands);
  const rows = hands.map(({ game, hand, ended_at: ended, net, won }) => [
    h(
      "a",
      { href: linkTo({ game, hand }) },
      h("bdi", tableName(desk, games[game])),
      `, hand ${hand}`,
    ),
    when(ended),
    [won && h("b.tag.won", "★ Won"), " ", drawNet(net)],
  ]);
  return [
    h(
      "div.tags",
      h("h3", `The hands of ${account}`),
      h("a.aside-link", { href: deskLink({ by: "account", q: account }) }, "Their tables"),
    ),
    rows.length ? figures("Hands", ["Hand", "Ended", "Net"], rows) : h("p.quiet", "None yet."),
    pageLinks(desk, next, rows.length),
  ];
}
