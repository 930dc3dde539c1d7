// @ts-check
// A tournament's clock, tables and standings: for its players, its organiser, or a projector.

import { get, Problem } from "../client/api.js";
import { confirmed } from "../page/confirm.js";
import { button, panel } from "../page/controls.js";
import { scannable } from "../page/copyable.js";
import { showDialog } from "../page/dialog.js";
import { h, redraw, redrawOnChange } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { remember } from "../page/memory.js";
import { deskToken } from "../page/staff.js";
import { noteVisit, tokensFor, withFirstGood } from "../page/tokens.js";
import { createClock } from "../table/clock.js";
import { act, getTournament, nameOf, ownStanding, tournamentId } from "../tournament/client.js";
import { createOrganising } from "../tournament/organising.js";
import { ownNews, stageDetail, stageWords } from "../tournament/progress.js";
import { drawRecord } from "../tournament/record.js";
import { followAndSit, takeSeat } from "../tournament/seating.js";
import { drawStandings } from "../tournament/standings.js";
import { createTableReader, drawTables, stakesWords, timeUp } from "../tournament/tables.js";
import { trouble } from "./trouble.js";

/** @import {View} from "../client/types.js" */
/** @import {Tournament} from "../tournament/client.js" */
/** @import {Organiser} from "../tournament/organising.js" */

const REFRESH_SECONDS = 3;
// Nobody scrolls a projector, so it shows this many at a time, in turn.
const [TABLES_A_PAGE, ROWS_A_PAGE, PAGE_MS] = [6, 12, 10_000];

/**
 * @param {Record<string, string>} link
 * @param {AbortSignal} signal
 */
export async function tournamentScreen(link, signal) {
  const id = tournamentId(link);
  const projected = link.view === "projector";
  const tokens = link.token ? [link.token] : tokensFor(id);
  let [view, token] = await withFirstGood(tokens, (one) => getTournament(id, one));
  const organiser = link.token || projected ? null : await organiserOf(id);
  const join = link.join ?? organiser?.keys?.join_code;
  const watching = link.token ?? organiser?.keys?.spectator_token;
  const readTables = createTableReader(token);
  /** @type {View[]} */
  let games = await readTables(view);

  const [stage, detail, stakes, own] = [h("h2"), h("span"), h("b.stakes"), h("div.row")];
  const openedAt = performance.now();
  const news = h("p.own-news", { role: "status" });
  const connection = h("p.lost", { role: "status" });
  const [tables, standings] = [h("div.drawn-tables"), h("div")];
  const clock = createClock(() => view.next_round_at ?? timeUp(games[0]), signal);
  const organising = organiser && createOrganising(view, organiser, show);
  const invitation =
    join &&
    watching &&
    panel(
      "Scan to enter",
      scannable("Link for everyone", { tournament: id, token: watching, join }),
    );

  /** @param {string} game */
  function tableLink(game) {
    // The tournament's tokens watch all its tables, and are tried after any seat's.
    const watch = () => token !== deskToken()?.token && remember(`watched:${game}`, token);
    return { href: linkTo({ game, token: link.token }), onclick: watch, onauxclick: watch };
  }

  const showOwnLink = () =>
    showDialog(
      "Play on another device",
      h("p.quiet", "Keep this link to yourself: whoever has it can play as you."),
      scannable("Your own link", { tournament: id, token }),
    );

  async function withdraw() {
    if (!(await confirmed(`Withdraw from ${nameOf(view)}`, "Your chips leave play."))) return;
    show((await act(id, { type: "withdraw" }, token)).tournament);
  }

  /** @type {<T>(items: T[], size: number) => T[]} */
  function onShow(items, size) {
    if (!projected) return items;
    const page =
      Math.floor((performance.now() - openedAt) / PAGE_MS) % Math.ceil(items.length / size);
    return items.slice(page * size, (page + 1) * size);
  }

  /** @param {Tournament} latest A reply to the organiser does not say who `you` are. */
  function show(latest) {
    if (latest.seq >= view.seq) view = { ...latest, you: latest.you ?? view.you };
    stage.textContent = stageWords(view);
    detail.textContent = stageDetail(view);
    clock.tick();
    const playing = view.status === "playing";
    // Stakes that all the tables share are said once.
    const shared = new Set(games.map(stakesWords)).size === 1;
    stakes.textContent = playing && shared ? stakesWords(games[0]) : "";
    const byGame = shared ? {} : Object.fromEntries(games.map((one) => [one.id, stakesWords(one)]));
    const tall = !shared || view.tables.some(({ entrants }) => entrants.length > 6);
    const page = onShow(view.tables, tall ? TABLES_A_PAGE / 2 : TABLES_A_PAGE);
    const drawn = { ...view, tables: playing || !projected ? page : [] };
    redrawOnChange(tables, [drawn.tables, drawn.standings, byGame], () =>
      drawTables(drawn, byGame, projected ? null : tableLink),
    );
    // During play, a late entry's code takes the lower half of the standings' place.
    const aside = playing && view.entries_open && invitation;
    const rows = onShow(view.standings, aside ? ROWS_A_PAGE / 2 : ROWS_A_PAGE);
    redrawOnChange(standings, [rows, view.status], () => drawStandings(view, rows));
    if (invitation) invitation.hidden = !view.entries_open;
    organising?.show(view);
    if (!projected) showOwn();
  }

  function showOwn() {
    const text = ownNews(view);
    if (news.textContent !== text) news.textContent = text;
    const stillIn = view.status !== "ended" && ownStanding(view)?.out === false;
    const game = stillIn && view.you?.game;
    redrawOnChange(own, [stillIn, game], () => [
      game && h("a.button", { href: linkTo({ game }) }, "Go to your table"),
      stillIn && button("Play on another device", showOwnLink),
      stillIn && button("Leave the tournament", withdraw),
    ]);
  }

  const screen = h(
    "div.tournament",
    { "data-projected": projected },
    h("div.heading", h("h1", nameOf(view))),
    connection,
    h(
      "div.columns",
      h(
        "div.stack",
        h(
          "section.panel.stage-board",
          { "aria-label": "Now" },
          h("div", stage, clock.element),
          h("p", detail, " ", stakes),
          news,
          own,
        ),
        invitation,
        organising?.element,
        tables,
      ),
      h(
        "div.stack",
        panel("Standings", standings),
        !projected && drawRecord(id, organiser?.token ?? token),
      ),
    ),
  );

  /** @param {Tournament} latest */
  async function onView(latest) {
    connection.textContent = "";
    show(latest);
    games = await readTables(latest);
    show(view);
  }
  const onLost = () => (connection.textContent = "The connection is lost. Reconnecting…");
  if (view.you)
    noteVisit({
      game: id,
      tournament: true,
      title: nameOf(view),
      as: `As ${ownStanding(view)?.name}`,
    });
  takeSeat(view, token);
  followAndSit(id, token, { seconds: REFRESH_SECONDS, signal, onView, onLost }).catch((problem) =>
    redraw(screen, trouble(problem, signal)),
  );
  const paging = setInterval(() => (signal.aborted ? clearInterval(paging) : show(view)), PAGE_MS);
  show(view);
  return screen;
}

/**
 * The visitor as this tournament's host or referee, if they are either.
 * @param {string} id
 * @returns {Promise<Organiser | null>}
 */
async function organiserOf(id) {
  const { token, role } = deskToken() ?? {};
  if (!token || role === "viewer") return null;
  try {
    if (role === "host") return { token, keys: await get(`tournaments/${id}/tokens`, token) };
    await get(`tournaments/${id}?limit=0`, token);
    return { token };
  } catch (problem) {
    if (problem instanceof Problem && !problem.passing) return null; // it is another host's
    throw problem;
  }
}
