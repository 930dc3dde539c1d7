// Setting up a new table.

import { post } from "../client/api.js";
import { button, form, labelled, rows, select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { saveDraft } from "../page/drafts.js";
import { linkTo } from "../page/link.js";
import { recall, remember } from "../page/memory.js";
import { fieldsAreValid } from "../page/problems.js";
import { keepToken } from "../page/tokens.js";
import { addFirstEntropy } from "../protection/entropy.js";
import { cardFace } from "../table/card.js";
import { showSheet } from "../table/sheet.js";
import { createOptions, presetMenu, STAKES } from "./options.js";
import { createSchedule, ENDING } from "./schedule.js";

const RIVALS = [
  ["hard", "A hard bot"],
  ["easy", "An easy bot"],
  ["open", "A friend, by invitation"],
];
const CLOCKS = [
  ["", "No clock"],
  ["15", "15 seconds"],
  ["30", "30 seconds"],
  ["120", "2 minutes"],
  ["86400", "A day"],
];
const REVEALS = [
  ["", "As suits the players"],
  ["after_hand", "After each hand"],
  ["after_game", "After the game"],
  ["referee", "Only to the host"],
];

// Makes the game, with the visitor in seat 0, and deals unless a friend is still to come.
export async function startTable(settings) {
  const key = recall("key");
  const { stack } = settings.seats[0]; // for those who join later, too
  const {
    game,
    seat_tokens: tokens,
    spectator_token: spectatorToken,
    join_codes: joinCodes,
  } = await post("games", settings, key);
  remember(`hosted:${game.id}`, { seatToken: tokens[0], spectatorToken, joinCodes, stack });
  const deal = game.legal_actions.find((play) => play.type === "deal");
  await addFirstEntropy(game.id, tokens[0]);
  if (deal && !joinCodes.some(Boolean)) await post(`games/${game.id}/actions`, deal, key);
  keepToken(game.id, tokens[0]);
  location.hash = linkTo({ game: game.id });
}

export function newTableForm(ruleSets) {
  const options = createOptions([...STAKES, "max_rounds", "star_value"], ENDING);
  const schedule = createSchedule(options.read);
  const presets = presetMenu(ruleSets, choosePreset, { name: "preset" });
  let rules, preset;
  const rivals = rows(
    "an opponent",
    () => select({ "aria-label": "Opponent" }, RIVALS),
    1,
    (index) => [`seats.${index + 1}`, `Opponent ${index + 1}`],
  );
  function choose(newRules) {
    rules = newRules;
    preset = rules.presets.find(({ id }) => id === presets.menu.value);
    options.show(rules, preset?.options);
    schedule.show(rules, preset?.options);
    rivals.limit(rules.max_seats - 1);
  }
  function choosePreset({ ruleset } = { ruleset: rules.id }) {
    const radio = tiles.querySelector(`[value="${ruleset}"]`);
    radio.checked = true;
    saveDraft(radio);
    choose(ruleSets.find(({ id }) => id === ruleset));
  }
  function chooseRuleSet(newRules) {
    choose(newRules);
    if (preset || !presets.menu.value) return;
    presets.menu.value = ""; // it was another rule set's
    saveDraft(presets.menu);
  }
  function readRules() {
    const { levels, options: ending } = schedule.read();
    const chosen = { ...options.read(), ...ending };
    return { ruleset: rules.id, preset: preset?.id, options: chosen, levels };
  }
  async function previewSheet() {
    if (fieldsAreValid(element)) showSheet(await post("rules", readRules()), rules);
  }
  const tile = (rules, index) =>
    h(
      "label.tile",
      h("input", {
        type: "radio",
        name: "ruleset",
        value: rules.id,
        checked: index === 0,
        onchange: () => chooseRuleSet(rules),
      }),
      h("span", h("b", rules.name), " ", h("small", rules.summary)),
      h("span.fan", { "aria-hidden": "true" }, sampleCards(rules, 2, index)),
    );
  const tiles = h("div.tiles", ruleSets.map(tile));
  const start = ({ name, clock, reveal, "metadata.name": tableName }) => {
    const { stack } = schedule.read();
    remember("name", name);
    const others = rivals
      .read()
      .map(([kind]) => (kind === "open" ? { open: true } : { bot: kind }));
    const invites = others.some(({ open }) => open);
    return startTable({
      ...readRules(),
      metadata: { name: tableName.trim() || undefined },
      reveal: reveal || (invites ? "after_game" : "after_hand"),
      turn_seconds: Number(clock) || null,
      wait_for_invited: invites || undefined,
      seats: [{ name }, ...others].map((seat) => ({ ...seat, stack })),
    });
  };
  choose(ruleSets[0]);
  const element = form(
    "new table",
    start,
    h("fieldset", h("legend", "Rule set"), tiles),
    h(
      "div.grid",
      presets.element,
      labelled("Name of the table", h("input", { name: "metadata.name", placeholder: "optional" })),
      labelled(
        "Your name",
        h("input", {
          name: "name",
          "data-field": "seats.0.name",
          "data-label": "Your name",
          required: true,
          value: recall("name") ?? "Player",
          autocomplete: "nickname",
        }),
      ),
      h("fieldset", h("legend", "Opponents"), rivals.element),
      labelled("Time for a turn", select({ name: "clock" }, CLOCKS)),
      h(
        "div.labelled",
        labelled("Reveal hidden cards", select({ name: "reveal" }, REVEALS)),
        h("small", "Unless you choose: after each hand with bots, and after the game with friends."),
      ),
    ),
    options.element,
    schedule.element,
    h("div.row", h("button.primary", "Start the table"), button("Rule sheet", previewSheet)),
  );
  return element;
}

// Cards from all over the deck, for show. Each `variant` gives others.
export function sampleCards({ deck }, count, variant = 0) {
  const place = (index) =>
    deck.length - 1 - Math.floor(((count - 1 - index) * deck.length) / count) - variant;
  return Array.from({ length: count }, (_, index) => cardFace(deck.at(place(index) % deck.length)));
}
