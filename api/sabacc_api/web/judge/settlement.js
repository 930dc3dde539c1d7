// @ts-check
// The chips of a hand played with real cards. POST /v1/settlements says who is paid what.

import { Problem, post } from "../client/api.js";
import { button } from "../page/controls.js";
import { h, redraw, redrawOnChange } from "../page/dom.js";
import { forgetDrafts } from "../page/drafts.js";
import { fieldsAreValid } from "../page/problems.js";
import { drawResult } from "../table/rules.js";
import {
  chipsField,
  drawPayments,
  foldedField,
  roleFields,
  tieField,
  tieValue,
} from "./controls.js";
import { letter, lettered, posted } from "./hands.js";

/** @import {Rules} from "../client/types.js" */
/** @import {Held} from "./hands.js" */

const DRAFTS = "chips and stakes";

/**
 * @param {Rules} rules
 * @param {Held[][]} hands
 * @param {() => object | null} readTerms The rest of the request, or null if a field is wrong.
 */
export function createSettlement(rules, hands, readTerms) {
  const [fields, ties, answer] = [h("div.stack"), h("div.row"), h("div.stack", { role: "status" })];
  const element = h(
    "details.panel.settlement",
    { "data-drafts": DRAFTS },
    h("summary", h("h2", "Chips and stakes")),
    h(
      "div.stack",
      h(
        "p.quiet",
        "A stake is all that a player has put in the hand pot, and a stack what is left.",
      ),
      fields,
      ties,
      h("div", button("Settle the hand", settle, { class: "primary" })),
      answer,
    ),
  );
  let asked = 0;

  /** @param {string} name */
  const field = (name) => fields.querySelector(`[name="${name}"]`);
  /** @param {string} name */
  const amount = (name) => (field(name)?.value ? Number(field(name).value) : undefined);
  /** @type {(index: number, name: string) => (string | number)[]} */
  const tieBreaks = (index, name) =>
    [...ties.querySelectorAll(`[data-tie="${index} ${name}"]`)].map(({ value }) =>
      tieValue(name, value),
    );

  /** @param {number} index */
  const readSeat = (index) => ({
    name: `Hand ${letter(index)}`,
    cards: posted(hands[index]),
    stack: amount(`seats.${index}.stack`) ?? 0,
    stake: amount(`seats.${index}.stake`) ?? 0,
    folded: field(`seats.${index}.folded`)?.checked,
    tie_cards: tieBreaks(index, "tie_cards"),
    tie_dice: tieBreaks(index, "tie_dice"),
  });

  async function settle() {
    const terms = readTerms();
    if (!terms || !fieldsAreValid(element)) return;
    const question = ++asked;
    const all = [...hands.keys()];
    const seats = all.map(readSeat);
    const table = ["dealer", "caller", "sabacc_pot", "dead_chips"].map((name) => [
      name,
      amount(name),
    ]);
    const request = { ...terms, ...Object.fromEntries(table), seats };
    const settlement = await post("settlements", request).catch((problem) => {
      if (problem instanceof Problem) problem.message = lettered(problem.message, all);
      throw problem;
    });
    if (question !== asked) return;
    const { tie_break: tie } = settlement;
    for (const seat of tie?.seats ?? []) {
      const attributes = { "data-tie": `${seat} ${tie.field}` };
      ties.append(tieField(rules, tie.field, `hand ${letter(seat)}`, attributes));
    }
    redraw(answer, drawResult(settlement, rules), !tie && drawPaid(settlement, seats));
    answer.scrollIntoView({ block: "nearest" });
  }

  /** Takes the answer away, since the question has changed. */
  function outdate() {
    asked++;
    redraw(answer);
  }

  /** Starts afresh, for other cards or terms. */
  function show() {
    outdate();
    redraw(ties);
    redrawOnChange(fields, hands.length, () => drawFields(rules, hands.length));
  }

  /** Empties every field, since who folded and who paid what belong to one hand. */
  function clear() {
    forgetDrafts(DRAFTS);
    redraw(fields, drawFields(rules, hands.length));
  }

  if (hands.flat().length === 0) forgetDrafts(DRAFTS);
  element.addEventListener("input", outdate);
  return { element, show, clear };
}

/**
 * @param {Rules} rules
 * @param {number} count
 */
function drawFields(rules, count) {
  const names = Array.from({ length: count }, (_, index) => [index, `Hand ${letter(index)}`]);
  const hasSabaccPot = "sabacc_ante" in rules.options;
  const seat = (/** @type {(string | number)[]} */ [index, name]) =>
    h(
      "div.row",
      {
        role: "group",
        "aria-label": `Chips of ${name}`,
        "data-field": `seats.${index}`,
        "data-label": name,
      },
      h("b", name),
      foldedField(rules, { name: `seats.${index}.folded` }),
      chipsField("Stake", { name: `seats.${index}.stake` }),
      chipsField("Stack", { name: `seats.${index}.stack`, required: true, placeholder: null }),
    );
  return [
    names.map(seat),
    h(
      "div.row",
      roleFields(rules, {}, names),
      hasSabaccPot && chipsField("Sabacc pot", { name: "sabacc_pot" }),
      hasSabaccPot && chipsField("Paid for cards", { name: "dead_chips" }),
    ),
  ];
}

/**
 * @param {{payments: {text: string}[], stacks: number[], sabacc_pot: number}} settlement
 * @param {{stack: number, stake: number, name: string}[]} seats
 */
function drawPaid({ payments, stacks, sabacc_pot: sabaccPot }, seats) {
  const players = seats.map(({ name, stack, stake }, index) => ({
    name,
    net: stacks[index] - stack - stake,
    stack: stacks[index],
  }));
  return drawPayments(payments, players, sabaccPot);
}
