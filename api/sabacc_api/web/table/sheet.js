// @ts-check
// A table's own rule sheet, as the API writes it.

import { getRuleSet } from "../client/rulesets.js";
import { button } from "../page/controls.js";
import { copyable } from "../page/copyable.js";
import { showDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { cardOf } from "./card.js";
import { comingChanges } from "./stakes.js";

/** @import {Rules, View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/**
 * @typedef {{name: string | null, text: string, example?: string[] | null}} Item
 * @typedef {{id: string, heading: string, paragraphs: string[], items: Item[], ordered: boolean}} Section
 * @typedef {{title: string, preset: string | null, options: Record<string, unknown>,
 *   sections: Section[]}} Sheet
 * @typedef {{ruleset: string, preset?: string, options?: Record<string, unknown>,
 *   levels?: Record<string, any>[], ends?: Record<string, number>}} Chosen As a new game takes them.
 * @typedef {Chosen & {stack?: number}} WithStack A new game takes the stack with each seat.
 */

/**
 * @param {Sheet} sheet
 * @param {Rules} rules
 */
export function drawSheet({ sections }, rules) {
  /** @param {Item} item */
  const drawItem = ({ name, text, example }) =>
    h(
      "li",
      h("p", name && [h("b", h("bdi", name)), ": "], text),
      example &&
        h(
          "div.cards",
          example.map((code) => cardOf(rules, code)),
        ),
    );
  /** @param {Section} section */
  const drawSection = ({ heading, paragraphs, items, ordered }) =>
    h(
      "section.stack",
      h("h2", heading),
      paragraphs.map((text) => h("p", text)),
      items.length > 0 && h(ordered ? "ol" : "ul", items.map(drawItem)),
    );
  return h("div.sheet", sections.map(drawSection));
}

/**
 * Printing, and a link that holds the rules themselves, so that it needs no token.
 * @param {WithStack} chosen
 */
export function sheetTools({ ruleset, preset, stack, ...parts }) {
  const written = Object.entries(parts)
    .filter(([, value]) => value && Object.keys(value).length)
    .map(([name, value]) => [name, JSON.stringify(value)]);
  const link = { view: "rules", ruleset, preset, stack, ...Object.fromEntries(written) };
  return h(
    "div.row.sheet-tools",
    copyable("Link to these rules", link),
    button("Print", () => print()),
  );
}

/**
 * @param {Sheet} sheet
 * @param {Rules} rules
 * @param {WithStack} chosen What the sheet was written from.
 */
export function showSheet(sheet, rules, chosen = chosenFor(sheet, rules)) {
  showDialog(`Rule sheet: ${sheet.title}`, sheetTools(chosen), drawSheet(sheet, rules));
}

/** @type {(sheet: Sheet, rules: Rules) => Chosen} */
function chosenFor({ preset, options }, rules) {
  if (preset) return { ruleset: rules.id, preset };
  const changed = Object.entries(options).filter(([name, value]) => {
    const { follows, default: usual } = rules.options[name];
    return follows || JSON.stringify(value) !== JSON.stringify(usual);
  });
  return { ruleset: rules.id, options: Object.fromEntries(changed) };
}

/**
 * What stands above the table: the aim, any change of stakes to come, and the way to the sheet.
 * @param {Game} game
 */
export async function createAim(game) {
  const [text, changes] = [h("p"), h("p.coming")];
  const read = async () => showSheet(await game.get("/rules"), game.rules);
  const element = h(
    "section.aim",
    { "aria-label": "The aim" },
    h("div", text, changes),
    button("Rule sheet", read, { "aria-haspopup": "dialog" }),
  );
  let options = JSON.stringify(game.view.options);

  async function load() {
    /** @type {Sheet | null} A former player may be refused it, and can still see the table. */
    const sheet = await game.get("/rules").catch(() => null);
    const aim = sheet?.sections.find(({ id }) => id === "aim")?.paragraphs.join(" ");
    text.replaceChildren(h("b", "The aim: "), aim ?? game.rules.summary);
    return sheet?.preset ? sheet.title : game.rules.name;
  }

  /**
   * A change of options can change the aim, and what a card is worth.
   * @param {View} view
   */
  async function show(view) {
    changes.textContent = comingChanges(view).join(" ");
    if (options === JSON.stringify(view.options)) return;
    options = JSON.stringify(view.options);
    Object.assign(game.rules, await getRuleSet(view.ruleset, view.options));
    await load();
  }

  return { element, title: await load(), show };
}
