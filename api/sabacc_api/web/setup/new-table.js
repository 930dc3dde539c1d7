// Setting up a new table.

import { post } from "../client/api.js";
import { form, labelled, rows, select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { recall, remember } from "../page/memory.js";
import { keepToken } from "../page/tokens.js";
import { cardFace } from "../table/card.js";
import { createOptions } from "./options.js";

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
  ["after_hand", "After each hand"],
  ["after_game", "After the game"],
  ["referee", "Only to the host"],
];

// Makes the game, with the visitor in seat 0, and deals unless a friend is still to come.
export async function startTable(settings) {
  const key = recall("key");
  const {
    game,
    seat_tokens: tokens,
    spectator_token: spectatorToken,
    join_codes: joinCodes,
  } = await post("games", settings, key);
  remember(`hosted:${game.id}`, { seatToken: tokens[0], spectatorToken, joinCodes });
  const deal = game.legal_actions.find((play) => play.type === "deal");
  if (deal && !joinCodes.some(Boolean)) await post(`games/${game.id}/actions`, deal, key);
  keepToken(game.id, tokens[0]);
  location.hash = linkTo({ game: game.id });
}

export function newTableForm(ruleSets) {
  const options = createOptions();
  const rivals = rows(
    "an opponent",
    () => select({ "aria-label": "Opponent" }, RIVALS),
    1,
    (index) => [`seats.${index + 1}`, `Opponent ${index + 1}`],
  );
  const choose = (rules) => {
    options.show(rules);
    rivals.limit(rules.max_seats - 1);
  };
  const tile = (rules, index) =>
    h(
      "label.tile",
      h("input", {
        type: "radio",
        name: "ruleset",
        value: rules.id,
        checked: index === 0,
        onchange: () => choose(rules),
      }),
      h("span", h("b", rules.name), " ", h("small", rules.summary)),
      h("span.fan", { "aria-hidden": "true" }, sampleCards(rules, 2, index)),
    );
  const start = ({ ruleset, name, clock, reveal }) => {
    remember("name", name);
    const others = rivals
      .read()
      .map(([kind]) => (kind === "open" ? { open: true } : { bot: kind }));
    return startTable({
      ruleset,
      options: options.read(),
      reveal,
      turn_seconds: Number(clock) || null,
      wait_for_invited: others.some(({ open }) => open),
      seats: [{ name }, ...others],
    });
  };
  choose(ruleSets[0]);
  return form(
    "new table",
    start,
    h("fieldset", h("legend", "Rule set"), h("div.tiles", ruleSets.map(tile))),
    h(
      "div.grid",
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
      labelled("Reveal hidden cards", select({ name: "reveal" }, REVEALS)),
    ),
    options.element,
    h("button.primary", "Start the table"),
  );
}

// Cards from all over the deck, for show. Each `variant` gives others.
export function sampleCards({ deck }, count, variant = 0) {
  const place = (index) =>
    deck.length - 1 - Math.floor(((count - 1 - index) * deck.length) / count) - variant;
  return Array.from({ length: count }, (_, index) => cardFace(deck.at(place(index) % deck.length)));
}
