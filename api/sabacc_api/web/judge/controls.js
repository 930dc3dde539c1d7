// @ts-check
// What "Who wins?" and the scorebook both ask about a hand of real cards, and how they show its pay.

import { labelled, select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { drawFigures, drawNet } from "../page/figures.js";
import { number } from "../page/words.js";
import { cardLabel } from "../table/card.js";

/** @import {Rules} from "../client/types.js" */
/** @typedef {"tie_cards" | "tie_dice"} TieField */

const DIE = [1, 2, 3, 4, 5, 6];

/**
 * An amount of chips, which can be tapped up and down as well as typed. A tap is an `input` event.
 * @param {string} label
 * @param {{name: string, min?: number} & Record<string, unknown>} attributes The field's.
 * @param {number[]} [steps] The first goes both ways, and the others go up.
 */
export function chipsField(label, attributes, [step, ...larger] = [1]) {
  const { min = 0 } = attributes;
  const inputmode = min < 0 ? null : "numeric"; // that keypad has no minus
  const usual = { type: "number", min, placeholder: 0, inputmode, "aria-label": label };
  const input = h("input", { ...usual, ...attributes });
  /** @type {(chips: number, text: string) => HTMLElement} */
  const stepper = (chips, text) => {
    const onclick = () => {
      input.value = Math.max(min, Number(input.value) + chips);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const name = `${label}: ${number(Math.abs(chips))} ${chips < 0 ? "less" : "more"}`;
    return h("button", { type: "button", onclick, "aria-label": name }, text);
  };
  return h(
    "div.labelled.chips-field",
    { "data-label": label, "data-repeats": true },
    h("span", { "aria-hidden": "true" }, label),
    h("div", stepper(-step, "−"), input, stepper(step, "+")),
    larger.length > 0 &&
      h(
        "div",
        larger.map((chips) => stepper(chips, `+${number(chips)}`)),
      ),
  );
}

/**
 * A checkbox as large as a button.
 * @type {(label: string, attributes: object) => HTMLElement}
 */
export const toggle = (label, attributes) =>
  h("label.toggle", h("input", { type: "checkbox", ...attributes }), label);

/** @type {(rules: Rules, attributes: object) => HTMLElement | false} */
export const foldedField = (rules, attributes) =>
  rules.actions.some((play) => ["fold", "junk"].includes(play)) && toggle("Folded", attributes);

/**
 * Who dealt, and who called if these rules have a call.
 * @param {Rules} rules
 * @param {Record<string, unknown>} options Those that are known.
 * @param {unknown[][]} names Each seat's number and name.
 * @param {{dealer?: number, caller?: number}} [chosen]
 */
export const roleFields = (rules, options, names, { dealer, caller } = {}) => [
  labelled("Dealer", select({ name: "dealer" }, names, dealer)),
  rules.actions.includes("call_hand") &&
    options.call_from_round !== null &&
    labelled("Called by", select({ name: "caller" }, [["", "Nobody"], ...names], caller)),
];

/**
 * A card or a die that breaks a tie.
 * @param {Rules} rules
 * @param {TieField} field
 * @param {string} owner
 * @param {object} attributes
 * @param {string | number} [chosen]
 */
export function tieField(rules, field, owner, attributes, chosen) {
  const [what, choices] =
    field === "tie_dice"
      ? ["die", DIE.map((face) => [face, face])]
      : ["card", rules.deck.map((card) => [card.code, cardLabel(card)])];
  const menu = select({ required: true, ...attributes }, [["", "Choose…"], ...choices], chosen);
  return labelled(`Tie-break ${what} of ${owner}`, menu);
}

/** @type {(field: string, text: string) => string | number} As the API takes it. */
export const tieValue = (field, text) => (field === "tie_dice" && text ? Number(text) : text);

/**
 * @param {{text: string}[]} lines What is paid, in the API's words.
 * @param {{name: string, net: number, stack: number}[]} players
 * @param {number} sabaccPot
 */
export function drawPayments(lines, players, sabaccPot) {
  const rows = players.map(({ name, net, stack }) => [h("bdi", name), drawNet(net), number(stack)]);
  return [
    lines.length > 0 &&
      h(
        "ol.notes",
        lines.map(({ text }) => h("li", text)),
      ),
    drawFigures(["Player", "Net", "New stack"], rows),
    sabaccPot > 0 && h("p", `The sabacc pot now holds ${number(sabaccPot)}.`),
  ];
}
