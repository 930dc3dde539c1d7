// @ts-check
// What stands in place of the table in a game with real cards: the last result, and the next report.

import { get } from "../client/api.js";
import { confirmed } from "../page/confirm.js";
import { button, form, labelled } from "../page/controls.js";
import { copyable } from "../page/copyable.js";
import { h, redraw, redrawOnChange } from "../page/dom.js";
import { drawFigures } from "../page/figures.js";
import { recall } from "../page/memory.js";
import { number, seatName } from "../page/words.js";
import { statusOf } from "../table/status.js";
import { allows } from "../table/traits.js";
import { getTournament } from "../tournament/client.js";
import { drawNets } from "./preview.js";
import { createReporting } from "./reporting.js";

/** @import {Result, View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/** @import {Commands} from "../table/commands.js" */
/** @import {RealView} from "./entry.js" */

/**
 * @param {Game & {view: RealView}} game
 * @param {Commands} commands
 * @param {(view: View) => void} update Takes the view of a reply.
 */
export function createScorebook(game, commands, update) {
  const reporting = createReporting(game, update);
  const last = h("section.panel.last-report", {
    "aria-label": "Last report",
    "aria-live": "polite",
  });
  const stacks = h("section.panel", { "aria-label": "Stacks" });
  const newcomer = game.hosting && newcomerForm(game, commands, update);
  const hostTools =
    newcomer &&
    h(
      "details.panel",
      h("summary", h("h2", "Players and phones")),
      h("div.stack", newcomer, phoneLinks(game)),
    );

  /** @param {number} hand */
  async function undo(hand) {
    const effect = "The stacks go back to what they were. The history keeps it, as withdrawn.";
    if (!(await confirmed(`Undo hand ${hand}`, effect))) return;
    update((await game.postAsHost("/actions", { type: "withdraw_report", hand })).game);
  }

  /** @type {(view: RealView, result: Result) => unknown} */
  function drawLast(view, result) {
    const stands = view.real_cards.standing?.hand === result.hand;
    return [
      h("p", h("b", `Hand ${result.hand}: `), result.explanation),
      h(
        "div.row",
        drawNets(view, result),
        stands && game.refereeing && button(`Undo hand ${result.hand}`, () => undo(result.hand)),
      ),
      stands &&
        !game.refereeing &&
        view.you !== null &&
        h("small", "If this is wrong, the host or a referee can undo it."),
    ];
  }

  /** @param {RealView} view */
  function drawStacks(view) {
    const seated = view.seats.filter(({ player }) => player);
    const rows = seated.map((one) => [h("bdi", seatName(one)), number(one.stack)]);
    const { end_due: endIsDue, dealt_in: dealtIn } = view.real_cards;
    const isStuck = view.status === "active" && !endIsDue && dealtIn.length === 0;
    return [
      h("h2", "Stacks"),
      h("p", { role: "status" }, isStuck ? "A hand needs two players with chips." : statusOf(view)),
      drawFigures(["Player", "Stack"], rows),
      view.sabacc_pot > 0 && h("p", `The sabacc pot holds ${number(view.sabacc_pot)}.`),
      endIsDue &&
        game.hosting &&
        h("div", button("End the game", commands.endGame, { class: "primary" })),
    ];
  }

  function show() {
    const { view } = game;
    const { last_hand: result, real_cards: real, status } = view;
    const mayReport = game.refereeing || view.you !== null;
    const reports = mayReport && status === "active" && real.dealt_in.length > 0;
    [last.hidden, stacks.hidden, reporting.element.hidden] = [!result, reports, !reports];
    redrawOnChange(last, [result?.hand, real.standing], () => result && drawLast(view, result));
    if (reports) reporting.show();
    else redrawOnChange(stacks, view.seq, () => drawStacks(view));
    if (newcomer) newcomer.hidden = status === "ended" || !allows(view, "open_seat");
  }

  return { element: h("div.stack.scorebook", last, reporting.element, stacks, hostTools), show };
}

/** @type {(game: Game, commands: Commands, update: (view: View) => void) => HTMLFormElement} */
function newcomerForm(game, commands, update) {
  /** @param {{name: string}} fields */
  async function add({ name }) {
    update((await commands.addSeat({ name: name.trim() })).game);
    element.reset();
  }
  const field = labelled("Name of a newcomer", h("input", { name: "name", required: true }));
  const element = form(
    `newcomer ${game.id}`,
    add,
    h("div.row", field, h("button", "Add a player")),
  );
  return element;
}

/** @param {Game} game */
function phoneLinks(game) {
  const links = h("div.stack");
  async function fetchLinks() {
    const key = game.role === "host" ? game.token : recall("key");
    const { tournament, seats } = game.view;
    const tokens = tournament
      ? await entrantTokens(tournament, game.id, key)
      : (await get(`games/${game.id}/tokens`, key)).seat_tokens;
    const given = seats.filter(({ seat }) => tokens[seat]);
    /** @type {Record<string, string>} */
    const place = tournament ? { tournament } : { game: game.id };
    const whyNone = tournament
      ? "This table's round is over. The players' links are under “Standings”."
      : "Every player here has a link already.";
    redraw(
      links,
      given.map((one) =>
        copyable(`Link for ${seatName(one)}`, { ...place, token: tokens[one.seat] }),
      ),
      given.length === 0 && h("p.quiet", whyNone),
    );
  }
  return [
    h("p.quiet", "With a link of their own, any player can keep the score on their phone."),
    h("div", button("Show the players' links", fetchLinks)),
    links,
  ];
}

/**
 * By seat, the tokens that take a table's players on from round to round. A past round has none.
 * @type {(tournament: string, game: string, key: string) => Promise<(string | null)[]>}
 */
async function entrantTokens(tournament, game, key) {
  const [{ tables }, { entrant_tokens: tokens }] = await Promise.all([
    getTournament(tournament, key),
    get(`tournaments/${tournament}/tokens`, key),
  ]);
  const entrants = tables.find((table) => table.game === game)?.entrants ?? [];
  return entrants.map((entrant) => tokens[entrant - 1]);
}
