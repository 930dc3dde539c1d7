// @ts-check
// Above a tournament's table: the way to its standings, and an entrant's news.

import { get } from "../client/api.js";
import { h } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { entrantToken, tokensFor, withFirstGood } from "../page/tokens.js";
import { createClock } from "../table/clock.js";
import { getTournament, nameOf } from "./client.js";
import { ownNews } from "./progress.js";
import { followAndSit, LONGEST_WAIT_SECONDS } from "./seating.js";

/** @import {View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/** @import {Tournament} from "./client.js" */

/**
 * Gives null at any other table.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function createBanner(game, signal) {
  const id = game.view.tournament;
  if (!id) return null;
  const token = entrantToken(id);
  /** @type {Tournament | undefined} */
  let latest;
  let [trailing, wasOut] = [false, false];
  const [place, news] = [h("span.quiet"), h("b", { role: "status" })];
  const clock = createClock(() => latest?.next_round_at ?? null, signal);
  clock.element.ariaLabel = "Time until the next round";
  const element = h(
    "section.banner",
    { "aria-label": "The tournament" },
    h("p", place, " ", news),
    clock.element,
    token && standingsLink(id),
  );

  /** @param {Tournament} [view] */
  function draw(view = latest) {
    clock.tick();
    if (!view || view.seq < (latest?.seq ?? 0)) return;
    latest = view;
    const table = view.tables.find((one) => one.game === game.id);
    place.textContent =
      nameOf(view) + (table ? `, round ${view.round}, table ${table.table}.` : ".");
    const text = ownNews(view);
    // The news waits for the table, so that it does not give the last hand away.
    if (!trailing && news.textContent !== text) news.textContent = text;
    element.toggleAttribute("data-news", Boolean(news.textContent));
  }

  if (token) {
    followAndSit(id, token, { seconds: LONGEST_WAIT_SECONDS, ownOnly: true, signal, onView: draw });
  } else {
    place.textContent = "This table is part of a tournament.";
    // A token for this table alone does not open its tournament, so it gets no link.
    const kept = tokensFor(id);
    const tokens = game.role === "spectator" ? [...kept, game.token] : kept;
    withFirstGood(tokens, (one) => get(`tournaments/${id}?limit=0`, one)).then(
      ([, good]) => element.append(standingsLink(id, kept.includes(good) ? undefined : good)),
      () => {},
    );
  }

  /**
   * @param {View} view The one on the table.
   * @param {string} state
   */
  function show({ seats, you }, state) {
    trailing = state === "trailing";
    draw();
    // Going out at a table is no event of the tournament, so no wait ends with it.
    const isOut = seats[you ?? -1]?.state === "out";
    if (id && token && isOut !== wasOut) getTournament(id, token).then(draw);
    wasOut = isOut;
  }

  return { element, show };
}

/** @type {(tournament: string, token?: string) => HTMLElement} */
const standingsLink = (tournament, token) =>
  h("a", { href: linkTo({ tournament, token }) }, "Standings");
