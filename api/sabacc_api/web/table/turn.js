// @ts-check
// The panel under the table: what it waits for, the clock, and the viewer's plays.

import { button } from "../page/controls.js";
import { h, redrawOnChange } from "../page/dom.js";
import { forgetDrafts } from "../page/drafts.js";
import { createAdvance } from "./advance.js";
import { createClock } from "./clock.js";
import { showRestart } from "./hosting.js";
import { createOwnNews } from "./own-news.js";
import { createPicker, drawPlays, wagerDrafts } from "./plays.js";
import { createSpokenHand } from "./spoken-hand.js";
import { standingStatus, statusOf } from "./status.js";
import { createTurnAlert } from "./turn-alert.js";

/** @import {Action, View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/** @import {Commands} from "./commands.js" */

const SETTLE_MS = 350;

/**
 * @param {Game} game
 * @param {object} parts
 * @param {Commands} parts.commands
 * @param {(action: Action) => Promise<void>} parts.play Sends a play.
 * @param {() => void} parts.moveOn Leaves a held result.
 * @param {() => void} parts.redraw Shows the screen again.
 * @param {AbortSignal} parts.signal
 */
export function createTurn(game, { commands, play, moveOn, redraw, signal }) {
  const status = h("p.status", { role: "status" });
  const clock = createClock(() => deadlineOf(game.view), signal);
  const plays = h("div", { role: "group", "aria-label": "Your plays" });
  const restart = h("div.stack");
  const [news, spokenHand] = [createOwnNews(game.view), createSpokenHand(game.rules)];
  const [advance, alert] = [createAdvance(), createTurnAlert(signal)];
  const panel = h(
    "div.panel.turn",
    news.element,
    h("div.row", status, clock.element),
    plays,
    advance.element,
    restart,
  );
  const end = h("div.turn-end"); // where the panel ends when it is not stuck to the screen's foot
  /** @type {ReturnType<typeof createPicker>} */
  let picker = null;
  let [choice, wasAsked, sending] = ["", false, false];

  let answered = 0; // the newest event at which the plays on offer were known to stand

  /** @param {Action} action */
  async function send({ label: _, ...action }) {
    if (sending) return;
    sending = true;
    redraw();
    try {
      await play({ ...action, seen_seq: answered });
    } finally {
      sending = false;
      redraw();
    }
  }

  // Whoever deals has finished with the result that is on the table.
  function deal() {
    moveOn();
    return commands.deal();
  }

  /**
   * Gives the picker, for the cards in the viewer's hand.
   * @param {View} view
   * @param {"live" | "trailing" | "held"} state
   */
  function show(view, state) {
    const offer = { ...view, legal_actions: offered(view, game.view, state) };
    const newChoice = JSON.stringify(choiceIn(offer));
    if (newChoice !== choice) picker = createPicker(offer, redraw);
    choice = newChoice;
    answered = game.view.seq;
    if (game.view.turn !== game.view.you) forgetDrafts(wagerDrafts(view));

    const text = sending ? "Sending your play…" : statusText(offer, game.view, state);
    if (status.textContent !== text) status.textContent = text;
    plays.ariaDisabled = sending ? "true" : null;
    redrawOnChange(plays, state === "held" || [choice, picker?.cards()], () =>
      state === "held"
        ? h("div.plays", button("Go to the next hand", moveOn, { "data-kind": "next" }))
        : drawPlays(offer, game.rules, picker, send),
    );
    showRestart(restart, game, { ...commands, deal });
    news.show(view);
    spokenHand.show(view);
    clock.tick();

    const asked = offer.legal_actions.length > 0;
    if (asked && !advance.element.hidden) settle();
    const chosen = advance.show(offer);
    // Sending draws the screen again, so it waits until this drawing is done.
    if (chosen) queueMicrotask(() => send(chosen));
    const awaited = state === "held" && view.you !== null && game.view.turn === game.view.you;
    alert((asked || awaited) && !chosen && !sending, view.turn !== view.you);
    if (asked && !wasAsked) requestAnimationFrame(uncoverHand);
    wasAsked = asked;
    return picker;
  }

  // A finger on its way to a choice in advance must not land on the play that takes its place.
  function settle() {
    plays.style.pointerEvents = "none";
    setTimeout(() => (plays.style.pointerEvents = ""), SETTLE_MS);
  }

  // On a small screen the panel lies over the viewer's own cards until the page is scrolled.
  function uncoverHand() {
    const typing = document.activeElement?.matches("input, select, textarea");
    if (!typing && end.getBoundingClientRect().bottom > innerHeight) end.scrollIntoView(false);
  }

  return { elements: [spokenHand.element, panel, end], show, hear: news.hear };
}

/**
 * The plays on offer. They stay through an update that leaves them as they are, as when someone
 * joins, and are otherwise withheld until the table has caught up.
 * @param {View} shown
 * @param {View} newest
 * @param {string} state
 */
function offered(shown, newest, state) {
  const same = JSON.stringify(choiceIn(shown)) === JSON.stringify(choiceIn(newest));
  return state !== "held" && same ? shown.legal_actions : [];
}

/**
 * All that the buttons depend on.
 * @param {View} view
 */
const choiceIn = ({ hand, round, phase, betting, seats, you, legal_actions: plays }) => [
  [hand, round, phase, betting, you === null || seats[you].cards],
  plays.map((action) => ({ ...action, seen_seq: 0 })),
];

/**
 * @param {View} shown
 * @param {View} newest
 * @param {string} state
 */
function statusText(shown, newest, state) {
  if (state === "held") {
    const yours = newest.you !== null && newest.turn === newest.you ? ", and it is your turn" : "";
    return standingStatus(newest) ?? `The next hand is dealt${yours}.`;
  }
  const catchingUp = state === "trailing" && shown.turn === shown.you;
  return catchingUp && shown.legal_actions.length === 0 ? "…" : statusOf(shown);
}

/**
 * A bot's deal and an automatic one have deadlines too, but those are nobody's clock.
 * @param {View} view
 */
const deadlineOf = ({ turn_seconds: seconds, turn, seats, deadline }) =>
  seconds && turn !== null && !seats[turn].bot ? deadline : null;
