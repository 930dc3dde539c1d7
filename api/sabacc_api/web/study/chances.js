// @ts-check
// One seat's whole hand at a glance: its chances, the review's summary, and its mistakes.

import { Problem } from "../client/api.js";
import { panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { problemWords } from "../page/problems.js";
import { createGraph } from "./graph.js";
import { playAt } from "./plays-made.js";
import { loadReview } from "./review.js";

/** @import {Hand} from "../client/types.js" */
/** @import {PlayMade} from "./plays-made.js" */
/** @import {Decision, Review} from "./review.js" */

/**
 * @param {Hand} hand A finished one.
 * @param {PlayMade[]} plays
 * @param {object} replay
 * @param {number | null} replay.ownSeat
 * @param {(path: string) => Promise<any>} replay.get Asks the server once for each path.
 * @param {(seq: number) => unknown} replay.goTo
 * @param {(decisions: Decision[]) => void} replay.onDecisions
 */
export function createChances(hand, plays, { ownSeat, get, goTo, onDecisions }) {
  const body = h("div.stack");
  const element = panel("Chances", body);
  element.classList.add("overview");
  /** @type {number | null | undefined} */
  let shownSeat;
  /** @type {ReturnType<typeof createGraph> | null} */
  let graph = null;
  let step = 0;

  /**
   * @param {number} at The event that the replay shows.
   * @param {number | null} seat
   */
  async function show(at, seat) {
    step = at;
    if (seat !== shownSeat) await load(seat);
    graph?.show(playAt(plays, step)?.seq);
  }

  /** @param {number | null} seat */
  async function load(seat) {
    [shownSeat, graph] = [seat, null];
    onDecisions([]);
    element.hidden = plays.length === 0 || (seat === null && !hand.revealed);
    if (element.hidden) return;
    if (seat === null) return say("Choose a player under “Show” for their chances and mistakes.");
    redraw(body, h("p.quiet.weighing", "Weighing the decisions…"));
    try {
      const review = await loadReview(get, hand.hand, seat);
      if (seat === shownSeat) draw(review, seat);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (seat !== shownSeat) return;
      shownSeat = undefined; // so that the next step asks again
      say(`There is no review. ${problemWords(problem)}`);
    }
  }

  /** @param {string} text */
  const say = (text) => redraw(body, h("p.quiet", text));

  /**
   * @param {Review} review
   * @param {number} seat
   */
  function draw({ decisions, summary, assumptions }, seat) {
    const name = hand.seats.find((one) => one.seat === seat)?.display_name;
    const toItsEnd = (/** @type {number} */ seq) => goTo(playAt(plays, seq)?.lastSeq ?? seq);
    graph = decisions.length > 0 ? createGraph(decisions, toItsEnd) : null;
    redraw(
      body,
      h("h3", seat === ownSeat ? "Your hand" : [h("bdi", name), "'s hand"]),
      graph?.element,
      h("p.summary", summary),
      graph && h("details.quiet", h("summary", "How this is worked out"), h("p", assumptions)),
    );
    onDecisions(decisions);
  }

  return { element, show };
}
