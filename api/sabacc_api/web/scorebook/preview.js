// @ts-check
// Who a report would pay, or why it would be refused. The server works it out, and stores nothing.

import { Problem, post } from "../client/api.js";
import { drawPayments } from "../judge/controls.js";
import { h, redraw } from "../page/dom.js";
import { drawNet } from "../page/figures.js";
import { reasonOf } from "../page/problems.js";
import { seatName } from "../page/words.js";

/** @import {Action, Result, View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */

const PAUSE_MS = 250; // so that a run of taps asks once

/** @type {(view: View, result: Result) => {name: string, net: number, stack: number}[]} */
const playersOf = ({ seats }, { dealt_in: dealtIn, net, stacks }) =>
  seats
    .filter(({ seat }) => dealtIn.includes(seat))
    .map((one) => ({ name: seatName(one), net: net[one.seat], stack: stacks[one.seat] }));

/** @type {(view: View, result: Result) => HTMLElement} */
export const drawNets = (view, result) =>
  h(
    "span.nets",
    playersOf(view, result).map(({ name, net }) => h("span", h("bdi", name), " ", drawNet(net))),
  );

/**
 * @param {Game} game
 * @param {(problem: Problem) => void} onRefusal
 */
export function createPreview(game, onRefusal) {
  const element = h("div.preview", { role: "status", "aria-label": "Preview" });
  let asked = 0;

  /** @param {...unknown} contents */
  function say(...contents) {
    asked++;
    element.ariaBusy = null;
    redraw(element, contents);
  }

  /** @type {(problem: Problem, report?: Action) => void} */
  function refuse(problem, report) {
    // The API numbers seats, which people know by name. "Ann (seat 2)" is a name already.
    const reason = reasonOf(problem)
      .replace(/(?<!\()\bseat (\d)\b/gi, (whole, seat) =>
        seat in game.view.seats ? seatName(game.view.seats[seat]) : whole,
      )
      .replace(/, so it (?=must|cannot)/, ", so they ");
    const place = problem.field.match(/^seats\.(\d)\.cards/)?.[1];
    const owner = game.view.seats[report?.seats?.[place ?? -1]?.seat];
    say(h("p.warning", owner && `${seatName(owner)}: `, reason));
    onRefusal(problem);
  }

  /** @param {{game: View & {last_hand: Result}, history: {text: string}[]}} reply */
  function draw({ game: view, history }) {
    const payments = drawPayments(history, playersOf(view, view.last_hand), view.sabacc_pot);
    say(
      h("p", view.last_hand.explanation),
      h(
        "details",
        { "data-key": "payments" },
        h("summary", drawNets(view, view.last_hand)),
        h("div.stack", payments),
      ),
    );
  }

  /** @param {Action} report */
  function ask(report) {
    const question = ++asked;
    element.ariaBusy = "true";
    setTimeout(async () => {
      if (question !== asked || !element.isConnected) return;
      try {
        // Not by `game.post`, since there is nothing to sign and no receipt to keep.
        const reply = await post(`games/${game.id}/actions?dry_run=true`, report, game.token);
        if (question === asked) draw(reply);
      } catch (problem) {
        if (!(problem instanceof Problem)) throw problem;
        if (question === asked) refuse(problem, report);
      }
    }, PAUSE_MS);
  }

  return { element, ask, refuse, hint: (/** @type {string} */ text) => say(h("p.quiet", text)) };
}
