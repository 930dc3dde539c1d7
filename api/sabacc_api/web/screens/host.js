// @ts-check
// The host's desk: all of an app key's tables, disputes, people and staff, kept up to date.

import { get, Problem } from "../client/api.js";
import { feedEnd, followFeed } from "../client/feed.js";
import { listRuleSets } from "../client/rulesets.js";
import { DISPUTE_NEWS } from "../desk/dispute-facts.js";
import { unfinishedErasure } from "../host/erasing.js";
import { inbox } from "../host/inbox.js";
import { leaderboard, leaderboardFilters } from "../host/leaderboard.js";
import { deskLink, filterForm } from "../host/lists.js";
import { personPage } from "../host/person.js";
import { tableResults } from "../host/results.js";
import { staffList } from "../host/staff.js";
import { tablesFilters, tablesList } from "../host/tables.js";
import { keyForm } from "../page/app-key.js";
import { button } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { revisit } from "../page/link.js";
import { problemWords } from "../page/problems.js";
import { deskToken, forgetStaff } from "../page/staff.js";
import { number } from "../page/words.js";
import { tournamentsList } from "../tournament/list.js";

/** @import {Desk} from "../host/lists.js" */
/**
 * @typedef {object} Part
 * @property {string} tab
 * @property {(desk: Desk) => Promise<unknown>} list
 * @property {typeof tablesFilters} [filters]
 * @property {string[]} [news] The events that change it. Without it, any may.
 */

const TITLES = {
  host: "The host's desk",
  referee: "The referee's desk",
  viewer: "The club's desk",
};
const TABS = {
  Tables: null,
  Tournaments: "tournaments",
  Disputes: "disputes",
  Leaderboard: "leaderboard",
  Staff: "staff",
};
const RESULT_NEWS = [
  ...DISPUTE_NEWS,
  ...["hand_ended", "game_ended", "report_withdrawn", "account_set", "metadata_set"],
  ...["game_created", "player_seated", "player_left", "chips_added"],
];

/** @type {(desk: Desk) => Part} */
function partFor({ link: { tab, table, account }, role }) {
  if (table) return { tab: "Tables", list: tableResults, news: RESULT_NEWS };
  if (account) return { tab: "Leaderboard", list: personPage, news: RESULT_NEWS };
  if (tab === TABS.Tournaments) {
    return { tab: "Tournaments", list: tournamentsList, news: ["game_created", "game_ended"] };
  }
  if (tab === TABS.Disputes) return { tab: "Disputes", list: inbox, news: DISPUTE_NEWS };
  if (tab === TABS.Staff && role === "host") return { tab: "Staff", list: staffList, news: [] };
  if (tab === TABS.Leaderboard) {
    return {
      tab: "Leaderboard",
      list: leaderboard,
      filters: leaderboardFilters,
      news: RESULT_NEWS,
    };
  }
  return { tab: "Tables", list: tablesList, filters: tablesFilters };
}

/**
 * @param {Desk["link"]} link
 * @param {AbortSignal} signal
 */
export async function hostDesk(link, signal) {
  const bearer = deskToken();
  if (!bearer) return askForKey();
  const { token: key, role } = bearer;
  try {
    const [after, ruleSets] = await Promise.all([feedEnd(key), listRuleSets()]);
    return await liveDesk({ key, role, link, ruleSets }, after, signal);
  } catch (problem) {
    if (!(problem instanceof Problem && problem.code === "unauthorized")) throw problem;
    return role === "host" ? askForKey(problem) : dismissed(role);
  }
}

/**
 * @param {Desk} desk
 * @param {string} after The feed's cursor.
 * @param {AbortSignal} signal
 */
async function liveDesk(desk, after, signal) {
  const { tab, list, filters, news } = partFor(desk);
  const [contents, count] = [h("div.stack"), h("span.count")];
  const connection = h("p.lost", { role: "status" });
  let drawn = "";

  async function showList() {
    const fresh = h("div", await list(desk).catch(refusal));
    // Drawing the same again would only take a button from under the pointer.
    if (fresh.innerHTML === drawn) return;
    drawn = fresh.innerHTML;
    redraw(contents, [...fresh.childNodes]);
  }

  async function showCount() {
    const { open } = await get("disputes?status=open&limit=1", desk.key);
    redraw(count, open > 0 && [" ", h("b", number(open)), h("span.unseen", " open")]);
  }

  /** @param {string[] | null} types */
  async function onNews(types) {
    /** @param {string[]} [wanted] */
    const has = (wanted) => !wanted || wanted.some((type) => !types || types.includes(type));
    await Promise.all([has(news) && showList(), has(DISPUTE_NEWS) && showCount()]);
    connection.textContent = "";
  }

  const [erasure] = await Promise.all([unfinishedErasure(desk), showList(), showCount()]);
  const onLost = () => (connection.textContent = "The connection is lost. Reconnecting…");
  followFeed(desk.key, { after, signal, onNews, onLost }).catch((problem) => {
    if (!(problem instanceof Problem)) throw problem;
    revisit(); // which says what is wrong
  });

  const tabs = Object.entries(TABS)
    .filter(([, name]) => name !== TABS.Staff || desk.role === "host")
    .map(([label, name]) =>
      h(
        "a",
        { href: deskLink({ tab: name }), "aria-current": label === tab && "page" },
        label,
        name === TABS.Disputes && count,
      ),
    );
  const title = TITLES[desk.role];
  return h(
    "div.host",
    h("div.heading", h("h1", title), h("nav.tabs", { "aria-label": title }, tabs)),
    connection,
    h(
      "div.stack",
      erasure,
      h(
        "section.panel",
        { "aria-label": tab },
        filters && filterForm(desk, ...filters(desk)),
        contents,
      ),
      desk.role !== "host" && h("div", signOutButton(desk.role)),
    ),
  );
}

/**
 * A list's place takes the refusal of what was asked for, so that the tabs and filters stay.
 * @param {unknown} problem
 */
function refusal(problem) {
  const isAboutList =
    problem instanceof Problem && ["invalid", "not_found", "deleted"].includes(problem.code);
  if (!isAboutList) throw problem;
  return h("p.warning", { role: "alert" }, problemWords(problem));
}

/** @param {Problem} [problem] */
const askForKey = (problem) => h("div.panel.narrow", h("h1", TITLES.host), keyForm(problem));

/** @param {Desk["role"]} role */
const dismissed = (role) =>
  h(
    "div.panel.narrow",
    h("h1", TITLES[role]),
    h("p.warning", { role: "alert" }, `Your ${role}'s link has ended. Ask the host for another.`),
    h("div", signOutButton(role)),
  );

/** @param {string} role */
const signOutButton = (role) =>
  button(`Forget my ${role}'s link in this browser`, () => {
    forgetStaff();
    revisit();
  });
