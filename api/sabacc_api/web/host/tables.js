// @ts-check
// An app key's tables, with their players, whose turn it is and their disputes.

import { h } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { counted, number, when, words } from "../page/words.js";
import {
  deskLink,
  filterField,
  filterMenu,
  getPage,
  labelQuery,
  pageLinks,
  ruleSetFilter,
  ruleSetName,
  tableName,
} from "./lists.js";

/** @import {Desk} from "./lists.js" */
/**
 * @typedef {object} GameRow
 * @property {string} id
 * @property {string} ruleset
 * @property {string} status
 * @property {Record<string, string>} metadata
 * @property {number} hand
 * @property {string} updated_at
 * @property {number | null} turn
 * @property {number} open_disputes
 * @property {{player: string | null, name: string | null, account: string | null,
 *   stack: number}[]} seats
 */

const SEARCHES = [
  ["name", "Player's name"],
  ["account", "Account"],
  ["turn_of", "Account on turn"],
  ["label", "Table's name"],
];
const STATUSES = [["", "Any"], ...["active", "paused", "ended"].map((one) => [one, words(one)])];

/** @param {Desk} desk */
export const tablesFilters = (desk) => [
  filterField(desk, "Search for", "q", { type: "search", placeholder: "A name, or its start" }),
  filterMenu(desk, "Search by", "by", SEARCHES),
  filterMenu(desk, "Status", "status", STATUSES),
  ruleSetFilter(desk),
];

/** @param {Desk} desk */
export async function tablesList(desk) {
  const { q = "", by = "name", status, ruleset } = desk.link;
  const search =
    by === "label" ? labelQuery(q) : { [by === "name" ? "name_prefix" : by]: q.trim() };
  const { games, next } = await getPage(desk, "games", { ...search, status, ruleset });
  return [drawTables(desk, games), pageLinks(desk, next)];
}

/**
 * @param {Pick<Desk, "ruleSets">} desk
 * @param {GameRow[]} games
 */
export function drawTables(desk, games) {
  if (games.length === 0) return h("p.quiet", "No tables.");
  return h(
    "ul.listing",
    { "aria-label": "Tables" },
    games.map((game) => drawTable(desk, game)),
  );
}

/**
 * @param {Pick<Desk, "ruleSets">} desk
 * @param {GameRow} game
 */
function drawTable(desk, game) {
  const { id, status, hand, open_disputes: disputes } = game;
  const { name, ...labels } = game.metadata;
  const facts = [
    name && ruleSetName(desk, game),
    hand ? `Hand ${hand}` : "Not yet dealt",
    `Last change ${when(game.updated_at)}`,
    ...Object.entries(labels).map((label) => label.join("=")),
  ];
  return h(
    "li",
    h(
      "p.tags",
      h("a.title", { href: linkTo({ game: id }) }, h("bdi", tableName(desk, game))),
      status !== "active" && h("span.tag", words(status)),
      disputes > 0 &&
        h(
          "a.tag",
          { href: linkTo({ game: id, view: "audit", desk: 1 }), "data-status": "open" },
          counted(disputes, "open dispute"),
        ),
      h("a.aside-link", { href: deskLink({ table: id }) }, "Results and accounts"),
    ),
    h("p.seated", drawSeats(game)),
    h("small", facts.filter(Boolean).join(" · ")),
  );
}

/** @param {GameRow} game */
function drawSeats({ seats, turn, status }) {
  return seats.map(({ player, name, account, stack }, seat) => {
    if (!player && !name && !stack) return null;
    const who = h("bdi", name ?? `Seat ${seat}`);
    return h(
      "span",
      account ? h("a", { href: deskLink({ account }), title: account }, who) : who,
      " ",
      h("span.quiet", player ? number(stack) : "invited"),
      seat === turn && status === "active" && [" ", h("b.tag.acting", "▸ To act")],
    );
  });
}
