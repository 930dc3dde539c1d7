// @ts-check
// The chips of a hand played with real cards. POST /v1/settlements says who is paid what.

import { Problem, post } from "../client/api.js";
import { button, labelled, select } from "../page/controls.js";
import { h, redraw, redrawOnChange } from "../page/dom.js";
import { forgetDrafts } from "../page/drafts.js";
import { drawFigures } from "../page/figures.js";
import { fieldsAreValid } from "../page/problems.js";
import { number, signed } from "../page/words.js";
import { cardLabel } from "../table/card.js";
import { drawResult } from "../table/rules.js";
import { letter, lettered, posted } from "./hands.js";

/** @import {Rules} from "../client/types.js" */
/** @import {Held} from "./hands.js" */
/** @typedef {{stack: number, stake: number, name: string}} Posted */

const DIE = [1, 2, 3, 4, 5, 6];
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
      name === "tie_dice" ? Number(value) : value,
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
    ties.append(
      ...(tie?.seats ?? []).map((/** @type {number} */ seat) => tieField(seat, tie.field)),
    );
    redraw(answer, drawResult(settlement, rules), !tie && drawPayments(settlement, seats));
    answer.scrollIntoView({ block: "nearest" });
  }

  /** @type {(index: number, name: string) => HTMLElement} */
  function tieField(index, name) {
    const [what, choices] =
      name === "tie_dice"
        ? ["die", DIE.map((face) => [face, face])]
        : ["card", rules.deck.map((card) => [card.code, cardLabel(card)])];
    const attributes = { required: true, "data-tie": `${index} ${name}` };
    const menu = select(attributes, [["", "Choose…"], ...choices]);
    return labelled(`Tie-break ${what} of hand ${letter(index)}`, menu);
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
 * @param {string} label
 * @param {string} name
 * @param {object} [more]
 */
const chips = (label, name, more) =>
  labelled(label, h("input", { name, type: "number", min: 0, placeholder: 0, ...more }));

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
      chips("Stake", `seats.${index}.stake`),
      chips("Stack", `seats.${index}.stack`, { required: true, placeholder: null }),
      rules.actions.some((play) => ["fold", "junk"].includes(play)) &&
        h("label", h("input", { type: "checkbox", name: `seats.${index}.folded` }), " Folded"),
    );
  return [
    names.map(seat),
    h(
      "div.row",
      labelled("Dealer", select({ name: "dealer" }, names)),
      rules.actions.includes("call_hand") &&
        labelled("Called by", select({ name: "caller" }, [["", "Nobody"], ...names])),
      hasSabaccPot && chips("Sabacc pot", "sabacc_pot"),
      hasSabaccPot && chips("Paid for cards", "dead_chips"),
    ),
  ];
}

/**
 * @param {{payments: {text: string}[], stacks: number[], sabacc_pot: number}} settlement
 * @param {Posted[]} seats
 */
function drawPayments({ payments, stacks, sabacc_pot: sabaccPot }, seats) {
  const rows = seats.map(({ name, stack, stake }, index) => [
    name,
    signed(stacks[index] - stack - stake),
    number(stacks[index]),
  ]);
  return [
    h(
      "ol.notes",
      payments.map(({ text }) => h("li", text)),
    ),
    drawFigures(["Player", "Net", "New stack"], rows),
    sabaccPot > 0 && h("p", `The sabacc pot now holds ${number(sabaccPot)}.`),
  ];
}
