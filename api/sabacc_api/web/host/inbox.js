// @ts-check
// The open disputes of all of an app key's tables, oldest first.

import { partyName, quote } from "../desk/dispute-facts.js";
import { h } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { gamesOf, getPage, pageLinks, tableName } from "./lists.js";

/** @import {Dispute} from "../client/types.js" */

/** @param {import("./lists.js").Desk} desk */
export async function inbox(desk) {
  /** @type {{disputes: (Dispute & {game: string, reason: string})[], next: string | null}} */
  const { disputes, next } = await getPage(desk, "disputes", { status: "open" });
  const games = await gamesOf(desk, disputes);
  const items = disputes.map(({ game, hand, party, opened_at: opened, reason }) =>
    h(
      "li",
      h(
        "p.tags",
        h("b.title", h("bdi", tableName(desk, games[game])), `, hand ${hand}`),
        h("a.aside-link", { href: linkTo({ game, hand }) }, "Replay"),
        h("a.button", { href: linkTo({ game, hand, view: "audit" }) }, "Audit and rule"),
      ),
      quote(partyName(party, games[game].seats), opened, reason),
    ),
  );
  return [
    items.length
      ? h("ul.listing", { "aria-label": "Open disputes" }, items)
      : h("p.quiet", "No dispute awaits a ruling."),
    pageLinks(desk, next, items.length),
  ];
}
