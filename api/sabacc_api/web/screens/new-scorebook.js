// @ts-check
// Starting a scorebook: a game whose cards are real. It opens with the last one's names.

import { getRuleSets } from "../client/rulesets.js";
import { keyForm } from "../page/app-key.js";
import { form, labelled, panel } from "../page/controls.js";
import { h } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { recall } from "../page/memory.js";
import { when } from "../page/words.js";
import { recentScorebooks } from "../scorebook/recent.js";
import { createGame } from "../setup/new-table.js";
import { createRulesForm } from "../setup/rules-form.js";

export async function newScorebook() {
  const key = recall("key");
  const heading = [
    h("h1", "Keep score"),
    h("p.quiet", "Deal real cards, and tap in each hand. The scorebook pays it by the rules."),
  ];
  if (!key) return h("div.panel.narrow", heading, keyForm());
  const [ruleSets, recent] = await Promise.all([getRuleSets(), recentScorebooks(key)]);
  const earlier = recent.map(({ view, at }) => ({
    game: view.id,
    title: ruleSets.find(({ id }) => id === view.ruleset)?.name,
    names: view.seats.flatMap(({ player, name }) => (player && name) || []),
    at,
  }));
  const most = Math.max(...ruleSets.map((rules) => rules.max_seats));
  /** @type {HTMLInputElement[]} */
  const fields = Array.from({ length: most }, (_, seat) =>
    h("input", {
      name: `player ${seat}`,
      value: earlier[0]?.names[seat],
      autocomplete: "off",
    }),
  );
  const players = h(
    "fieldset",
    { "data-field": "seats", "data-label": "Players", oninput: showFields, onchange: showFields },
    h("legend", "Players, clockwise from the first dealer"),
    h(
      "div.scorebook-names",
      fields.map((field, seat) => labelled(`Player ${seat + 1}`, field)),
    ),
  );
  let chosen = ruleSets[0];
  const rulesForm = createRulesForm(ruleSets, {
    onChoice(rules) {
      chosen = rules;
      showFields();
    },
  });

  // There is always one empty field, while the table has room.
  function showFields() {
    const filled = fields.findLastIndex(({ value }) => value.trim()) + 1;
    const count = Math.max(2, filled, Math.min(filled + 1, chosen.max_seats));
    for (const [seat, field] of fields.entries()) {
      /** @type {HTMLElement} */ (field.parentElement).hidden = seat >= count;
      field.required = seat < 2 && fields.filter(({ value }) => value.trim()).length < 2;
    }
  }

  async function start() {
    const names = fields.map(({ value }) => value.trim()).filter(Boolean);
    const stack = rulesForm.stack();
    const seats = names.map((name) => ({ name, stack }));
    const { game } = await createGame({ ...rulesForm.read(), cards: "real", seats });
    location.hash = linkTo({ game: game.id });
  }

  /** @param {(typeof earlier)[number]} started */
  const drawEarlier = ({ game, title, names, at }) =>
    h(
      "li",
      h("a", { href: linkTo({ game }) }, h("b", title), ` ${names.join(", ")} · ${when(at)}`),
    );
  const submit = h("button.primary", "Start the scorebook");
  return h(
    "div.stack",
    heading,
    earlier.length > 0 && panel("Back to a scorebook", h("ul.hand-list", earlier.map(drawEarlier))),
    panel(
      "A new scorebook",
      form("new scorebook", start, players, rulesForm.chooser, rulesForm.element, submit),
    ),
  );
}
