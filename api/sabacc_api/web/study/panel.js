// @ts-check
// Beside a replay: the play at this step, its review, and the ways to try another or dispute it.

import { Problem } from "../client/api.js";
import { whenRevealed } from "../desk/disclosure.js";
import { disputeForm } from "../desk/dispute-form.js";
import { button, panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { mayDispute } from "../page/game.js";
import { problemWords } from "../page/problems.js";
import { seatChosen } from "./own-seat.js";
import { playAt } from "./plays-made.js";
import { drawChoices, drawDecision, drawOddsThen, hardAgrees, loadReview } from "./review.js";

/** @import {Action, Entry, Hand, View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/** @import {PlayMade} from "./plays-made.js" */

/**
 * @param {Game} game
 * @param {Hand & {events: Entry[], history: {seq: number, text: string}[]}} hand A finished one.
 * @param {PlayMade[]} plays
 * @param {object} replay
 * @param {number | null} replay.ownSeat The seat in which the visitor played this hand.
 * @param {(path: string) => Promise<any>} replay.get Asks the server once for each path.
 * @param {(seq: number) => unknown} replay.goTo
 * @param {() => void} replay.stop
 */
export function createStudy(game, hand, plays, { ownSeat, get, goTo, stop }) {
  const [place, body] = [h("h3"), h("div.stack")];
  /** @type {{previous?: PlayMade, next?: PlayMade}} */
  let around = {};
  let [asked, drawnFor] = [0, ""];
  const stepper = (/** @type {string} */ label, /** @type {"previous" | "next"} */ way) =>
    button(label, () => around[way] && goTo(around[way].lastSeq));
  const [previous, next] = [
    stepper("Previous decision", "previous"),
    stepper("Next decision", "next"),
  ];
  const element = panel(
    "Study",
    h("div.row.decisions", { "data-repeats": true }, previous, next),
    place,
    body,
  );
  element.classList.add("study");
  body.addEventListener("focusin", stop); // the next step would take away what is being used

  /**
   * @param {number} at The event that the replay shows.
   * @param {string | null} as Whose cards it shows.
   */
  async function show(at, as) {
    const eyes = seatChosen(hand, as);
    const followed = eyes ?? ownSeat;
    const own = plays.filter(({ seat }) => followed === null || seat === followed);
    const play = playAt(plays, at);
    around = {
      previous: own.findLast(({ lastSeq }) => lastSeq < at),
      next: own.find(({ seq }) => seq > at),
    };
    previous.ariaDisabled = around.previous ? null : "true";
    next.ariaDisabled = around.next ? null : "true";
    if (drawnFor === `${play?.seq} ${as}`) return;
    drawnFor = `${play?.seq} ${as}`;
    place.textContent = placeWords(play, own, followed);

    const question = ++asked;
    // A review shows the seat's cards, which the chosen eyes may not have seen.
    const reviewed = play && (hand.revealed ? (eyes ?? play.seat) : ownSeat) === play.seat;
    body.inert = true; // its links and form are still about the last play
    const review = reviewed ? await reviewOf(play).catch(failure) : {};
    if (question !== asked) return;
    body.inert = false;
    redraw(body, play ? drawPlay(play, review, as) : h("p.quiet", invitation()));
  }

  /**
   * @param {PlayMade | undefined} play
   * @param {PlayMade[]} own
   * @param {number | null} followed
   */
  function placeWords(play, own, followed) {
    const whose = (/** @type {number} */ seat) =>
      seat === ownSeat ? "Your" : `${hand.seats.find((one) => one.seat === seat)?.display_name}'s`;
    if (!play) return "No decision at this step";
    if (!own.includes(play) || followed === null) return `${whose(play.seat)} decision`;
    return `${whose(play.seat)} decision ${own.indexOf(play) + 1} of ${own.length}`;
  }

  const invitation = () =>
    hand.revealed || ownSeat !== null
      ? "Go to a decision to see its odds and what the hard bot would have played."
      : `Decisions can be studied ${whenRevealed(game.view, hand.hand)}.`;

  /** @typedef {{facts?: unknown, odds?: unknown, bots?: Action | false, better?: Action}} Review */

  /**
   * @param {PlayMade} play
   * @returns {Promise<Review>}
   */
  async function reviewOf({ seq, seat }) {
    /** @type {[import("./review.js").Review, View]} */
    const [{ decisions }, view] = await Promise.all([
      loadReview(get, hand.hand, seat),
      get(`?at=${seq - 1}&as=${seat}`),
    ]);
    const decision = decisions.find((one) => one.seq === seq);
    if (!decision) return {};
    return {
      facts: drawDecision(decision, view, seat, game.rules),
      odds: [drawChoices(decision, view, game.rules), drawOddsThen(decision, view, game.rules)],
      bots: !hardAgrees(decision, view, game.rules) && decision.suggested,
      better: decision.mistake?.better,
    };
  }

  /**
   * @param {unknown} problem
   * @returns {Review}
   */
  function failure(problem) {
    if (!(problem instanceof Problem)) throw problem;
    drawnFor = ""; // so that coming to this step again asks again
    return { facts: h("p.quiet", `There is no review. ${problemWords(problem)}`) };
  }

  /**
   * @param {PlayMade} play
   * @param {Review} review
   * @param {string | null} as
   */
  function drawPlay({ seq }, { facts, odds, bots, better }, as) {
    const whatIf = (/** @type {string} */ label, /** @type {object} */ trial = {}) => {
      const parts = { hand: hand.hand, view: "what-if", at: seq - 1, as, ...trial };
      return h("a.button", { href: game.link(parts), "data-key": label }, label);
    };
    const toTheDesk = () => {
      location.hash = game.link({ hand: hand.hand, view: "audit" });
    };
    return [
      facts,
      hand.revealed
        ? h(
            "div.row.decisions",
            whatIf("Try another play"),
            bots && whatIf("Try the bot's choice", { plays: JSON.stringify([bots]) }),
            better &&
              whatIf("See the better play", {
                plays: JSON.stringify([better]),
                finish: "as_played",
              }),
          )
        : h("p.quiet", `Another play can be tried ${whenRevealed(game.view, hand.hand)}.`),
      odds,
      mayDispute(game) &&
        h(
          "details",
          { "data-key": `dispute ${seq}` },
          h("summary", "Dispute this play"),
          disputeForm(game, { hand: hand.hand, seq }, toTheDesk),
        ),
    ];
  }

  return { element, show };
}
