// @ts-check
// Entering the next report and sending it, while other phones may be doing the same.

import { Problem } from "../client/api.js";
import { confirmed } from "../page/confirm.js";
import { button } from "../page/controls.js";
import { h, redraw, redrawOnChange } from "../page/dom.js";
import { thisTab } from "../page/memory.js";
import { number, seatName, words } from "../page/words.js";
import { createCountForm } from "./count-form.js";
import { blankEntry, reportOf } from "./entry.js";
import { createHandForm } from "./hand-form.js";
import { createPreview } from "./preview.js";

/** @import {View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/** @import {Entry, RealView} from "./entry.js" */

const MOST_KEPT = 10; // as many as can be withdrawn

/**
 * @param {Game & {view: RealView}} game
 * @param {(view: View) => void} update
 */
export function createReporting(game, update) {
  const place = `scorebook:${game.id}`;
  /** @type {{entry: Entry, sent: Entry[], undone?: number}} All outlive a reload. */
  let { entry, sent, undone } = thisTab.recall(place) ?? { entry: blankEntry(0), sent: [] };
  const [head, body, buttons] = [h("div.heading"), h("div"), h("div.row")];
  const preview = createPreview(game, refused);
  const foot = h("div.scorebook-foot", preview.element, buttons);
  const element = h("section.panel", { "aria-label": "Next hand" }, head, body, foot);
  /** @type {ReturnType<typeof createHandForm>} */
  let form;
  let [sending, drawnAt] = [false, -1];

  const nextHand = () => game.view.real_cards.next_hand;
  const isOvertaken = () => entry.hand !== nextHand();
  const report = () => reportOf(game.rules, game.view, entry);
  const save = () => thisTab.remember(place, { entry, sent, undone });
  const clear = () => start(blankEntry(nextHand(), entry.counting));

  /** @param {Entry} next */
  function start(next) {
    entry = next;
    save();
    draw();
  }

  function changed(afresh = false) {
    entry.touched = true;
    save();
    if (afresh) draw();
    else check();
  }

  // The button lies beside "Record", where a thumb can slip.
  async function askToClear() {
    const isFilled = entry.touched || entry.reopened;
    if (isFilled && (await confirmed("Clear what you have entered"))) clear();
  }

  function check() {
    if (isOvertaken()) return preview.hint(overtakenWords(game.view, entry.hand));
    const lacking = form.lacking();
    if (lacking) preview.hint(lacking);
    else if (document.querySelector(".card-dialog")) preview.hint("Finish picking the cards.");
    else preview.ask(report());
  }

  /** @param {Problem} problem */
  async function refused(problem) {
    if (["conflict", "stale"].includes(problem.code)) update(await game.get(""));
    else form.refused(problem.field);
  }

  async function record() {
    const lacking = form.lacking();
    if (lacking) return preview.refuse(new Problem({ code: "invalid", detail: lacking }));
    // The stream may bring this report before the reply does, and it is not another phone's.
    [sending, body.inert] = [true, true];
    preview.hint("Recording…"); // a preview that is still to come would now be refused
    try {
      const reply = await game.post("/actions", { ...report(), seen_seq: game.view.seq });
      sent = [...sent, entry].slice(-MOST_KEPT);
      entry = blankEntry(0, entry.counting);
      update(reply.game);
      requestAnimationFrame(() => element.parentElement?.scrollIntoView());
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      preview.refuse(problem, report());
    } finally {
      [sending, body.inert] = [false, false];
      show();
    }
  }

  function draw() {
    const { view, rules } = game;
    const { counting, hand } = entry;
    drawnAt = view.seq;
    const other = counting ? "Enter a hand" : "Count the chips";
    const switchOver = () => start({ ...entry, counting: !counting });
    redraw(
      head,
      h("h2", counting ? "Count" : `Hand ${hand}`),
      button(other, switchOver, { "data-key": "kind" }),
      h("small", stakesWords(view)),
    );
    form = (counting ? createCountForm : createHandForm)(rules, view, entry, changed);
    redraw(body, form.element);
    foot.toggleAttribute("data-overtaken", isOvertaken());
    redrawOnChange(buttons, [hand, nextHand(), counting], () =>
      isOvertaken()
        ? [
            button(`Keep mine as hand ${nextHand()}`, () => start({ ...entry, hand: nextHand() })),
            button("Same hand: drop mine", clear, { class: "primary" }),
          ]
        : [
            button("Clear", askToClear),
            button(counting ? "Record the count" : `Record hand ${hand}`, record, {
              class: "primary",
              "data-key": "record",
            }),
          ],
    );
    check();
  }

  function show() {
    if (sending) return;
    reopen();
    if (isOvertaken() && !entry.touched) clear();
    else if (drawnAt !== game.view.seq) draw();
  }

  // Brings back what was entered here for the report last withdrawn, on whichever device.
  function reopen() {
    const hand = game.view.real_cards.withdrawn.at(-1);
    if (hand === undefined || hand === undone) return;
    undone = hand;
    const isReplaced = (game.view.last_hand?.hand ?? 0) > hand;
    const earlier = !isReplaced && sent.find((one) => one.hand === hand);
    if (earlier && (entry.reopened || !entry.touched)) {
      start({ ...earlier, hand: nextHand(), touched: false, reopened: true });
    } else if (entry.touched) save();
    else clear();
  }

  return { element, show };
}

/** @param {RealView} view */
function stakesWords({ real_cards: { stakes }, sabacc_pot: pot }) {
  const amounts = Object.entries({ ...stakes, ...(pot && { sabacc_pot: pot }) });
  return amounts.map(([name, chips]) => `${words(name)} ${number(chips)}`).join(" · ");
}

/** @type {(view: RealView, hand: number) => string} */
function overtakenWords({ real_cards: { standing, next_hand: next }, seats, last_hand }, hand) {
  if (standing?.hand !== hand || next > hand + 1) {
    return `The scorebook has moved on to hand ${next} while you were entering hand ${hand}.`;
  }
  const who = standing.seat === null ? "The host or a referee" : seatName(seats[standing.seat]);
  return `${who} has recorded hand ${hand} already. ${last_hand?.explanation}`;
}
