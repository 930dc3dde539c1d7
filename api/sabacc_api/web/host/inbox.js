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
  const audit = desk.role === "viewer" ? "Audit" : "Audit and rule";
  const items = disputes.map(({ game, hand, party, opened_at: opened, reason }) =>
    h(
      "li",
      h("b", h("bdi", tableName(desk, games[game])), `, hand ${hand}`),
      quote(partyName(party, games[game].seats), opened, reason),
      h(
        "div.row",
        h("a.button", { href: linkTo({ game, hand, view: "audit", desk: 1 }) }, audit),
        h("a.button", { href: linkTo({ game, hand, desk: 1 }) }, "Replay"),
      ),
    ),
  );
  return [
    items.length
      ? h("ul.listing", { "aria-label": "Open disputes" }, items)
      : h("p.quiet", "No dispute awaits a ruling."),
    pageLinks(desk, next),
  ];
}
