// @ts-check
// One account's page: its place, its statistics and its hands.

import { get } from "../client/api.js";
import { h } from "../page/dom.js";
import { drawNet } from "../page/figures.js";
import { linkTo } from "../page/link.js";
import { handName, number, when } from "../page/words.js";
import { eraseButton } from "./erasing.js";
import { RANKINGS, seasonIn, seasonQuery } from "./leaderboard.js";
import {
  deskLink,
  figures,
  gamesOf,
  getPage,
  netWithDebts,
  pageLinks,
  ruleSetName,
  tableName,
  withQuery,
} from "./lists.js";

/** @import {Desk} from "./lists.js" */
/** @typedef {import("./leaderboard.js").Row & {at_tables: number, stats: any}} Person */
/**
 * @typedef {{game: string, hand: number, ended_at: string, player: string, net: number,
 *   won: boolean}} Played
 */

const STATISTICS = {
  showdowns: "Reached a showdown",
  showdowns_won: "Won the showdown",
  folds: "Folded",
  raises: "Raised",
  bomb_outs: "Bombed out",
  sabacc_pots: "Won the sabacc pot",
  time_outs: "Ran out of time",
};
const ORDERS = { Latest: undefined, "Biggest wins": "net", "Biggest losses": "-net" };

/** @param {Desk} desk */
export async function personPage(desk) {
  const { account = "" } = desk.link;
  const path = `accounts/${encodeURIComponent(account)}`;
  /** @type {[Person, unknown]} */
  const [person, hands] = await Promise.all([
    get(withQuery(path, seasonQuery(desk.link)), desk.key),
    drawHands(desk, path),
  ]);
  return [
    h(
      "div.tags",
      h("h3", h("bdi", person.name ?? account)),
      person.name && h("span.tag", account),
      h("a.aside-link", { href: deskLink({ by: "account", q: account }) }, "Their tables"),
    ),
    drawSeason(desk),
    drawTotals(person, desk.link.sort),
    h("h2", "How they play"),
    drawStatistics(person.stats),
    h("h2", "All their hands"),
    hands,
    desk.role === "host" && h("div", eraseButton(desk, person)),
  ];
}

/** @param {Desk} desk */
function drawSeason(desk) {
  const { from, to, ruleset, label, account } = desk.link;
  const limits = [
    from && `from ${from}`,
    to && `up to ${to}`,
    ruleset && ruleSetName(desk, { ruleset }),
    label,
  ].filter(Boolean);
  const allTime = h("a", { href: deskLink({ account }) }, "Count everything");
  return limits.length > 0 && h("p.quiet", `Counting only: ${limits.join(", ")}. `, allTime);
}

/** @param {Person} person */
function drawTotals(person, sort = "net") {
  const totals = {
    [`Place by ${RANKINGS[sort].toLowerCase()}`]: person.rank ?? "None",
    Net: netWithDebts(person),
    Games: number(person.games),
    Wins: number(person.games_won),
    Points: number(person.points),
    Hands: number(person.hands),
    "Hands won": number(person.hands_won),
    "Chips in play": number(person.at_tables),
  };
  return h(
    "dl.totals",
    Object.entries(totals).map(([term, value]) => h("div", h("dt", term), h("dd", value))),
  );
}

/** @param {Person["stats"]} stats */
function drawStatistics(stats) {
  /** @type {[string, number, number][]} */
  const counts = [];
  for (const [name, label] of Object.entries(STATISTICS)) {
    counts.push([label, stats[name], stats.chances[name]]);
  }
  for (const [name, count] of Object.entries(stats.named_hands)) {
    counts.push([`Showed ${handName(name)}`, count, stats.chances.named_hands]);
  }
  const rows = counts
    .filter(([, , chances]) => chances > 0)
    .map(([label, count, chances]) => [
      label,
      `${number(count)} of ${number(chances)}`,
      `${Math.round((100 * count) / chances)}%`,
    ]);
  if (rows.length === 0) return h("p.quiet", "No hand has been counted yet.");
  return figures("Statistics", ["When they could", "Hands", "Rate"], rows);
}

/**
 * @param {Desk} desk
 * @param {string} path
 */
async function drawHands(desk, path) {
  const { account, order } = desk.link;
  /** @type {{hands: Played[], next: string | null}} */
  const page = await getPage(desk, `${path}/hands`, { sort: order });
  // A list by net goes on from the wins to the losses, and the other way.
  const hands = page.hands.filter(({ net }) => !order || (order === "net" ? net > 0 : net < 0));
  const games = await gamesOf(desk, hands);
  const rows = hands.map(({ game, hand, ended_at: ended, player, net, won }) => [
    h(
      "a",
      { href: linkTo({ game, hand, player, desk: 1 }) },
      h("bdi", tableName(desk, games[game])),
      `, hand ${hand}`,
    ),
    when(ended),
    [won && h("b.tag.won", "★ Won"), " ", drawNet(net)],
  ]);
  const orders = Object.entries(ORDERS).map(([label, value]) => {
    const href = deskLink({ ...seasonIn(desk.link), account, order: value });
    return h("a", { href, "aria-current": value === order && "true" }, label);
  });
  return [
    h("div.row", h("nav.tabs", { "aria-label": "Order of hands" }, orders)),
    rows.length ? figures("Hands", ["Hand", "Ended", "Net"], rows) : h("p.quiet", "None yet."),
    pageLinks(desk, hands.length === page.hands.length ? page.next : null),
  ];
}
