// Rule sets as the API describes them: deck, options and numbered rules.

import { get } from "./api.js";

export const listRuleSets = async () => (await get("rulesets")).rulesets;

// With their decks, options and presets.
export const getRuleSets = async () =>
  Promise.all((await listRuleSets()).map(({ id }) => getRuleSet(id)));

// A game's `options` can change what a card is worth.
export async function getRuleSet(id, options) {
  const query = options ? `?${new URLSearchParams({ options: JSON.stringify(options) })}` : "";
  const rules = await get(`rulesets/${encodeURIComponent(id)}${query}`);
  const cards = new Map(rules.deck.map((card) => [card.code, card]));
  return {
    ...rules,
    card: (code) => cards.get(code),
    rule: (ruleId) => rules.rules.find((rule) => rule.id === ruleId)?.text,
    // What the rules say of a name on the wire, where they have "Refund (`refund`): …".
    meaning: (name) =>
      rules.rules.map(({ text }) => text.split(`(\`${name}\`): `)[1]).find(Boolean),
  };
}
