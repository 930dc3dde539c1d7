// @ts-check
// The host's tournaments, at the desk.

import { getPage, pageLinks, ruleSetName } from "../host/lists.js";
import { h } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { counted, when } from "../page/words.js";
import { nameOf } from "./client.js";
import { stageWords } from "./progress.js";

/**
 * @typedef {Pick<import("./client.js").Tournament, "id" | "name" | "ruleset" | "status" | "round"> &
 *   {entrants: number, created_at: string}} Row
 */

export const NEW_TOURNAMENT = linkTo({ view: "new-tournament" });

/** @param {import("../host/lists.js").Desk} desk */
export async function tournamentsList(desk) {
  /** @type {{tournaments: Row[], next: string | null}} */
  const { tournaments, next } = await getPage(desk, "tournaments");
  /** @param {Row} row */
  const item = (row) =>
    h(
      "li",
      h(
        "div.tags",
        h("a.title", { href: linkTo({ tournament: row.id }) }, h("bdi", nameOf(row))),
        h("span.tag", stageWords(row)),
      ),
      h(
        "p.quiet",
        [ruleSetName(desk, row), counted(row.entrants, "player"), when(row.created_at)].join(" · "),
      ),
    );
  return [
    desk.role === "host" &&
      h("div.row", h("a.button", { href: NEW_TOURNAMENT }, "Set up a tournament")),
    tournaments.length
      ? h("ul.listing", tournaments.map(item))
      : h("p.quiet", "No tournaments yet."),
    pageLinks(desk, next),
  ];
}
