// @ts-check
// A finished hand, played on differently from one step. The plays tried are in the link, and the
// server works out what follows them. Nothing is written.

import { Problem } from "../client/api.js";
import { button, panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { drawFigures } from "../page/figures.js";
import { gameHeading, handNumber, openGame } from "../page/game.js";
import { amendLink } from "../page/link.js";
import { seatName, signed } from "../page/words.js";
import { seatChosen, seatPlayed } from "../study/own-seat.js";
import { playsMade } from "../study/plays-made.js";
import { linesOf } from "../table/history.js";
import { createPicker, drawPlays } from "../table/plays.js";
import { task } from "../table/status.js";
import { createTable } from "../table/table.js";

/** @import {Action, Hand, Result, View} from "../client/types.js" */
/** @typedef {{plays: Action[], finish?: string}} Trial */
/** @typedef {{seq: number, text: string}} Line */

const FINISHES = [
  ["Finish as played", "as_played"],
  ["Let bots finish", "hard"],
];
const AS_PLAYED =
  " Everyone made their real plays where they could, and the hard bot made the rest.";

/**
 * @param {Record<string, string | undefined>} link
 * @param {AbortSignal} signal
 */
export async function whatIf(link, signal) {
  const game = await openGame(link);
  const hand = await game.get(`/hands/${handNumber(game, link.hand)}`);
  const at = Number(link.at);
  const real = playsMade(hand.events, game.rules).find(({ seq }) => seq > at);
  const ownSeat = await seatPlayed(game, hand, game.get);
  const nearSeat = seatChosen(hand, link.as) ?? ownSeat ?? real?.seat;
  const table = createTable(game.rules, { live: false });
  const status = h("p.status", { role: "status" });
  const plays = h("div", { role: "group", "aria-label": "Plays to try" });
  const tools = h("div.row.decisions");
  const story = h("ol.history", { tabindex: 0, "aria-label": "Imagined steps" });
  const comparison = h("div.stack");
  const end = h("div.turn-end");
  let busy = false;

  /** @param {Trial} trial */
  async function attempt(trial) {
    if (busy) return;
    busy = true;
    try {
      const reply = await game.post(`/hands/${hand.hand}/what-if?include=text`, { at, ...trial });
      show(trial, reply.game, reply.history);
    } finally {
      busy = false;
    }
    const tried = trial.plays.length > 0 ? JSON.stringify(trial.plays) : null;
    const parts = { hand: hand.hand, view: "what-if", at, as: link.as };
    amendLink(game.link({ ...parts, plays: tried, finish: trial.finish }), signal);
  }

  /**
   * @param {Trial} trial
   * @param {View} view
   * @param {Line[]} history
   */
  function show(trial, view, history) {
    const send = (/** @type {Action} */ { seen_seq: _seq, label: _label, ...play }) =>
      attempt({ plays: [...trial.plays, play] });
    const picker = createPicker(view, offer);
    function offer() {
      table.show(view, nearSeat, picker);
      redraw(plays, view.turn !== null && drawPlays(view, game.rules, picker, send));
    }
    offer();
    table.tell(history.at(-1)?.text ?? "", false);
    status.textContent =
      view.turn === null
        ? `This is how the hand would have ended.${trial.finish === "as_played" ? AS_PLAYED : ""}`
        : `Choose a play for ${seatName(view.seats[view.turn])}. ${task(view, view.turn)}`;

    const undone = { plays: trial.finish ? trial.plays : trial.plays.slice(0, -1) };
    redraw(
      tools,
      view.turn !== null &&
        FINISHES.map(([label, finish]) => button(label, () => attempt({ ...trial, finish }))),
      history.length > 0 && button("Undo", () => attempt(undone)),
      history.length > 0 && button("Start again", () => attempt({ plays: [] })),
    );
    redraw(
      story,
      history.map(({ text }) => h("li", text)),
      history.length === 0 && h("li.quiet", "Nothing has been tried yet."),
    );
    story.scrollTop = story.scrollHeight;
    redraw(comparison, drawComparison(hand, view.turn === null ? view.last_hand : null));
    // On a small screen the plays lie over the cards until the page is scrolled.
    requestAnimationFrame(() => {
      end.scrollIntoView({ block: "nearest" });
      table.element.querySelector(".far button")?.scrollIntoView({ block: "nearest" });
    });
  }

  await attempt({ plays: playsIn(link), finish: link.finish });
  const realPlay = linesOf(hand).filter(
    (/** @type {Line} */ { seq }) => real && real.seq <= seq && seq <= real.lastSeq,
  );
  const back = game.link({ hand: hand.hand, at: real?.lastSeq ?? at, as: link.as });
  return h(
    "div.what-if",
    gameHeading(game, `Hand ${hand.hand}: what if?`, null),
    h(
      "div.imagined",
      { role: "note" },
      h("p", h("b", "This is not what happened."), h("span", " Nothing here is recorded.")),
      h("a.button", { href: back }, "Back to the real hand"),
    ),
    h(
      "div.columns",
      h("div.stack", table.element, h("div.panel.turn.stack", status, plays, tools), end),
      h(
        "div.stack",
        panel(
          "What really happened",
          h("p", realPlay.map((/** @type {Line} */ { text }) => text).join(" ")),
          comparison,
        ),
        panel(
          "What would have happened",
          h(
            "p.quiet",
            "The deck and the dice are the real hand's. You play every seat.",
            "tokens_per_player" in game.view.options &&
              " One whose tokens are hidden from you has only those that it played in this hand.",
          ),
          story,
        ),
      ),
    ),
  );
}

/**
 * @param {{plays?: string}} link
 * @returns {Action[]}
 */
function playsIn({ plays = "[]" }) {
  try {
    return JSON.parse(plays);
  } catch {
    throw new Problem({ code: "invalid", detail: "The link's list of plays is cut short." });
  }
}

/**
 * The real result, and each seat's gain beside the one that it would have had.
 * @param {Hand} hand
 * @param {Result | null} imagined
 */
function drawComparison({ seats, result }, imagined) {
  const rows = seats.map((seat) => [
    h("bdi", seatName(seat)),
    ...[result, imagined].map((one) => (one ? signed(one.net[seat.seat]) : "…")),
  ]);
  return [
    h("p.quiet", result?.explanation),
    drawFigures(["Chips", "Really", "What if"], rows, { "aria-label": "Chips won and lost" }),
  ];
}
