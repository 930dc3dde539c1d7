// @ts-check
// The host's desk: all of an app key's tables, disputes and accounts.

import { Problem } from "../client/api.js";
import { listRuleSets } from "../client/rulesets.js";
import { inbox } from "../host/inbox.js";
import { accountHands, leaderboard, leaderboardFilters } from "../host/leaderboard.js";
import { deskLink, filterForm } from "../host/lists.js";
import { tableResults } from "../host/results.js";
import { tablesFilters, tablesList } from "../host/tables.js";
import { keyForm } from "../page/app-key.js";
import { h } from "../page/dom.js";
import { recall } from "../page/memory.js";
import { problemWords } from "../page/problems.js";

/** @import {Desk} from "../host/lists.js" */
/** @typedef {{tab: string, list: (desk: Desk) => Promise<unknown>, filters?: typeof tablesFilters}} Part */

const TITLE = "The host's desk";
const TABS = { Tables: null, Disputes: "disputes", Leaderboard: "leaderboard" };

/** @type {(link: Desk["link"]) => Part} */
function partFor({ tab, table, account }) {
  if (table) return { tab: "Tables", list: tableResults };
  if (account) return { tab: "Leaderboard", list: accountHands };
  if (tab === TABS.Disputes) return { tab: "Disputes", list: inbox };
  if (tab === TABS.Leaderboard) {
    return { tab: "Leaderboard", list: leaderboard, filters: leaderboardFilters };
  }
  return { tab: "Tables", list: tablesList, filters: tablesFilters };
}

/** @param {Desk["link"]} link */
export async function hostDesk(link) {
  const key = recall("key");
  if (!key) return askForKey();
  const desk = { key, link, ruleSets: await listRuleSets() };
  const { tab, list, filters } = partFor(link);
  let contents;
  try {
    contents = await list(desk);
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    if (problem.code === "unauthorized") return askForKey(problem);
    if (problem.code !== "invalid") throw problem;
    contents = h("p.warning", { role: "alert" }, problemWords(problem));
  }
  const tabs = Object.entries(TABS).map(([label, name]) =>
    h("a", { href: deskLink({ tab: name }), "aria-current": label === tab && "page" }, label),
  );
  return h(
    "div.host",
    h("div.heading", h("h1", TITLE), h("nav.tabs", { "aria-label": TITLE }, tabs)),
    h(
      "section.panel",
      { "aria-label": tab },
      filters && filterForm(desk, ...filters(desk)),
      contents,
    ),
  );
}

/** @param {Problem} [refusal] */
const askForKey = (refusal) => h("div.panel.narrow", h("h1", TITLE), keyForm(refusal));
