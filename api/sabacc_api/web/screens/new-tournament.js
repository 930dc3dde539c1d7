// @ts-check
// Setting up a tournament.

import { post } from "../client/api.js";
import { getRuleSets } from "../client/rulesets.js";
import { keyForm } from "../page/app-key.js";
import { form, labelled, select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { recall } from "../page/memory.js";
import { createRulesForm } from "../setup/rules-form.js";

/** @import {Rules} from "../client/types.js" */
/** @typedef {Record<string, string>} Fields */

const TITLE = "Set up a tournament";
const CARDS = [
  ["dealt", "Dealt on everyone's screen"],
  ["real", "Real cards, with a scorebook"],
];
const FORMATS = [
  ["knock-out", "Knock-out, to the last player"],
  ["heats", "Heats, and then a final"],
  ["rounds", "A set number of rounds"],
];
const LENGTHS = [
  ...[3, 5, 10, 20].map((count) => [`hands ${count}`, `${count} hands`]),
  ...[10, 15, 20, 30, 45, 60].map((count) => [`minutes ${count}`, `${count} minutes`]),
];
const CLOCKS = [15, 30, 60, 120].map((seconds) => [String(seconds), `${seconds} seconds`]);
const BREAKS = [
  ["30", "30 seconds"],
  ["120", "2 minutes"],
  ["600", "10 minutes"],
  ["", "Until I start the next round"],
];
const LATE_ENTRIES = [
  ["1", "When play starts"],
  ["2", "When round 2 starts"],
  ["3", "When round 3 starts"],
];
const LATE_ENTRY_HINT =
  "They close sooner if the final starts. In a knock-out or heats, round 1 is the final if " +
  "everyone fits at one table.";
const SEATS = [2, 3, 4, 5, 6, 7, 8].map((count) => [String(count), String(count)]);

/**
 * A rule set that fixes how its games end leaves no format to choose.
 * @param {Rules} rules
 */
const hasFormats = (rules) => "game_ends" in rules.options;

/** @param {Fields} fields */
function roundsOf({ format, length, count, through }) {
  if (!format) return undefined;
  const [unit, amount] = length.split(" ");
  const [ends, final] = [{ [unit]: Number(amount) }, { ends: { players: 1 } }];
  if (format === "rounds") return Array(Number(count)).fill({ ends });
  if (format === "knock-out") return [{ ends, repeat: true }, final];
  const heats = { ends, repeat: true, advance: { per_table: Number(through) } };
  return [heats, { ...final, chips: "reset" }];
}

/** @param {string} text A name on each line, and after any "=" an account. */
const entrantsOf = (text) =>
  text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const [, name, account] = line.match(/^(.*?)(?:=([^=]*))?$/s) ?? [];
      return { name: name.trim(), account: account?.trim() || undefined };
    });

export async function newTournament() {
  const key = recall("key");
  if (!key) return h("div.panel.narrow", h("h1", TITLE), keyForm());
  const ruleSets = await getRuleSets();
  /** @type {Rules} */
  let rules = ruleSets[0];

  /** @type {(name: string, choices: string[][], chosen?: string) => HTMLSelectElement} */
  const menu = (name, choices, chosen) => select({ name, onchange: showFields }, choices, chosen);
  /** @type {(name: string, value: number, max: number) => HTMLInputElement} */
  const counter = (name, value, max) =>
    h("input", { name, value, max, min: 1, type: "number", required: true });
  const [cards, format, seats] = [
    menu("cards", CARDS),
    menu("format", FORMATS),
    menu("table_size", SEATS, "6"),
  ];
  const points = {
    name: "points",
    placeholder: "optional, such as 10 6 3 1",
    pattern: "[\\d\\s,]*",
    title: "Whole numbers, from first place down",
  };
  const isDealt = () => cards.value === "dealt";
  /** @type {[string, HTMLInputElement | HTMLSelectElement, (() => boolean)?][]} With when it applies. */
  const choices = [
    ["Name of the tournament", h("input", { name: "name", required: true, value: "Club night" })],
    ["Cards", cards],
    ["Format", format, () => hasFormats(rules)],
    ["New tables after", menu("length", LENGTHS, "hands 10"), () => hasFormats(rules)],
    ["Rounds", counter("count", 3, 100), () => hasFormats(rules) && format.value === "rounds"],
    [
      "Through from each table",
      counter("through", 2, 7),
      () => hasFormats(rules) && format.value === "heats",
    ],
    ["Most players at a table", seats],
    ["Time for a turn", menu("turn_seconds", CLOCKS, "30"), isDealt],
    ["Break between rounds", menu("break_seconds", BREAKS), isDealt],
    ["Entries close", menu("late_entry_until", LATE_ENTRIES)],
    ["Points for the places", h("input", points)],
    ["Season", h("input", { name: "metadata.season", placeholder: "optional, such as spring" })],
  ];
  const fields = h(
    "div.grid",
    choices.map(([label, control]) =>
      control.name === "late_entry_until"
        ? h("div.labelled", labelled(label, control), h("small", LATE_ENTRY_HINT))
        : labelled(label, control),
    ),
  );

  function showFields() {
    for (const [index, [, control, applies]] of choices.entries()) {
      control.disabled = fields.children[index].hidden = applies?.() === false;
    }
    for (const option of seats.options) option.disabled = Number(option.value) > rules.max_seats;
    if (Number(seats.value) > rules.max_seats) seats.value = String(rules.max_seats);
  }

  const rulesForm = createRulesForm(ruleSets, {
    ends: false,
    onChoice(chosen) {
      rules = chosen;
      showFields();
    },
  });

  /** @param {Fields} given */
  async function create(given) {
    const terms = {
      ...rulesForm.read(),
      stack: rulesForm.stack(),
      name: given.name,
      open: true,
      entrants: entrantsOf(given.entrants),
      cards: given.cards,
      rounds: roundsOf(given),
      table_size: Number(given.table_size),
      turn_seconds: Number(given.turn_seconds) || null,
      break_seconds: Number(given.break_seconds) || null,
      late_entry_until: Number(given.late_entry_until),
      points: given.points.match(/\d+/g)?.map(Number),
      metadata: { season: given["metadata.season"].trim() || undefined },
    };
    const { tournament } = await post("tournaments", terms, key);
    location.hash = linkTo({ tournament: tournament.id });
  }

  const entrants = h(
    "div.labelled",
    labelled(
      "Players to enter now",
      h("textarea", { name: "entrants", rows: 3, placeholder: "optional" }),
    ),
    h(
      "small",
      "One on each line. Write “Ana = ana” to count her points under the account ana. " +
        "Everyone else enters with the link that you get next.",
    ),
  );
  return h(
    "div",
    h("div.heading", h("h1", TITLE)),
    h(
      "div.panel",
      form(
        "new tournament",
        create,
        fields,
        entrants,
        rulesForm.chooser,
        rulesForm.element,
        h("button.primary", "Open the entries"),
      ),
    ),
  );
}
