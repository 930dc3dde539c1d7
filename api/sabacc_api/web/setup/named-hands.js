// @ts-check
// A table's named hands, best first. A new one is picked from the cards.

import { Problem, post } from "../client/api.js";
import { getRuleSet } from "../client/rulesets.js";
import { cardButton, createDeck } from "../judge/deck.js";
import { button, form, labelled } from "../page/controls.js";
import { showDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { handName, number } from "../page/words.js";
import { entryFields, settingWords, shortest } from "./entry-fields.js";
import { orderedList } from "./ordered-list.js";
import { structure } from "./structure.js";

/** @import {Card, Rules} from "../client/types.js" */
/** @typedef {string | Record<string, any>} Hand A built-in hand's name, or one in full. */

const COMMON = ["extras", "wins_pot"];

/** @type {(hand: Hand) => Record<string, any>} */
const inFull = (hand) => (typeof hand === "string" ? { name: hand } : hand);

/** @param {Hand} hand */
const label = (hand) => inFull(hand).title ?? handName(inFull(hand).name);

/** @param {Hand} hand */
function detail(hand) {
  const { name: _, title: __, values, ...settings } = inFull(hand);
  const cards = values?.map((/** @type {number[]} */ list) => list.map(number).join(", "));
  return settingWords({ ...(cards && { values: cards.join(", or ") }), ...settings });
}

/**
 * A name on the wire for a title, which no other hand has.
 * @param {string} title
 * @param {string[]} taken
 */
function nameFor(title, taken) {
  const plain = title.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").slice(0, 50);
  const stem = ["house", ...(plain.match(/[a-z0-9]+/g) ?? [])].join("_");
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}_${count}`;
  return name;
}

/**
 * The sets of cards that make a hand. The deck adds to the last of them.
 * @param {Rules} rules
 * @param {number[][]} start Their values.
 */
function createCardSets(rules, start = [[]]) {
  // Suits do not matter, so the deck has one card of each value.
  const faces = [...Map.groupBy(rules.deck, ({ value }) => value).values()].map(([card]) => card);
  const sets = start.map((values) =>
    values.flatMap((value) => faces.find((card) => card.value === value) ?? []),
  );
  const shown = h("div.stack.card-sets", { "data-field": "values" });
  const another = button("Or other cards", () => change(() => sets.push([])));
  const deck = createDeck({ ...rules, deck: faces }, (card) =>
    change(() => sets.at(-1)?.push(card)),
  );

  /** @type {(cards: Card[], index: number) => Element} */
  const drawSet = (cards, index) =>
    h(
      "div.cards",
      { role: "group", "aria-label": `Cards ${index + 1}`, "data-repeats": true },
      index > 0 && h("span.quiet", "or"),
      cards.map((card, at) =>
        cardButton(card, "Take back", () => change(() => takeBack(cards, at))),
      ),
      index === sets.length - 1 && h("span.card.vacant"),
    );

  /** @type {(cards: Card[], place: number) => void} */
  function takeBack(cards, place) {
    cards.splice(place, 1);
    if (cards.length === 0 && sets.length > 1) sets.splice(sets.indexOf(cards), 1);
  }

  /** @param {() => unknown} [edit] */
  function change(edit) {
    edit?.();
    redraw(shown, sets.map(drawSet));
    another.disabled = !sets.at(-1)?.length;
  }

  change();
  function read() {
    const values = sets.filter((one) => one.length).map((one) => one.map(({ value }) => value));
    return values.length ? values : undefined;
  }
  return { element: [h("div.picked", shown, another), deck.element], read };
}

/** @type {import("./fields.js").Field} */
export function namedHands(option, main, inForce) {
  const [builtIn, { properties }] = option.schema.items.anyOf;
  const rarer = Object.keys(properties).filter(
    (name) => ![...COMMON, "name", "title", "values"].includes(name),
  );

  /**
   * Opens the hand at `index`, or with -1 a new one, which starts as the best.
   * @type {(hands: Hand[], index: number, change: (hands: Hand[]) => void) => Promise<void>}
   */
  async function edit(hands, index, change) {
    if (!inForce) return;
    const { ruleset, options } = inForce();
    const rules = await getRuleSet(ruleset, { ...options, ranking: undefined });
    const entry = index < 0 ? {} : inFull(hands[index]);
    const oldTitle = entry.name && label(entry);
    const title = h("input", { name: "title", value: oldTitle, required: true, maxlength: 64 });
    const cards = createCardSets(rules, entry.values);
    const [common, more] = [COMMON, rarer].map((names) => entryFields(properties, names, entry));

    async function done() {
      const [text, taken] = [title.value.trim(), hands.map((hand) => inFull(hand).name)];
      const name = entry.name ?? nameFor(text, taken);
      const pattern = { values: cards.read(), ...more.read() };
      if (!builtIn.enum.includes(name) && Object.values(pattern).every((v) => v === undefined)) {
        const detail = "Pick the hand's cards from the deck.";
        throw new Problem({ code: "invalid", detail, field: "values" });
      }
      const titled = { name, title: text === oldTitle ? entry.title : text };
      const hand = shortest({ ...titled, ...pattern, ...common.read() }, "name");
      const ranking = index < 0 ? [hand, ...hands] : hands.with(index, hand);
      await post("rules", { ruleset, options: { ...options, ranking } }).catch((problem) => {
        if (!problem.field?.startsWith(main.name)) throw problem;
        const reason = problem.message.replace(`${problem.field}: `, "").replace(name, () => text);
        throw new Problem({ code: problem.code, detail: reason, field: "values" });
      });
      dialog.close();
      change(ranking);
    }

    const help = builtIn.enum.includes(entry.name)
      ? "Pick cards only to replace those that this hand usually has. Suits do not matter."
      : "Pick its cards from the deck. Suits do not matter.";
    const dialog = showDialog(
      oldTitle ?? "A new hand",
      form(
        "",
        done,
        labelled("Name of the hand", title),
        h("p.quiet", help),
        cards.element,
        common.element,
        h("details", h("summary", "Other patterns"), h("div", more.element)),
        h("button.primary", "Done"),
      ),
    );
  }

  return structure(option, main, (/** @type {Hand[]} */ hands, change) => [
    orderedList(main, hands, change, {
      label,
      detail,
      edit: (_, index) => edit(hands, index, change),
      offered: builtIn.enum.filter(
        (/** @type {string} */ name) => !hands.some((hand) => inFull(hand).name === name),
      ),
      most: option.schema.maxItems,
    }),
    hands.length < option.schema.maxItems &&
      h(
        "div",
        button("Pick a new hand from the cards", () => edit(hands, -1, change)),
      ),
  ]);
}
