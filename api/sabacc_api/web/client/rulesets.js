// Rule sets as the API describes them: deck, options and numbered rules.

import { title } from "../page/words.js";
import { get, post } from "./api.js";

export const listRuleSets = async () => (await get("rulesets")).rulesets;

// With their decks, options and presets.
export const getRuleSets = async () =>
  Promise.all((await listRuleSets()).map(({ id }) => getRuleSet(id)));

// A game's `options` can change what a card is worth.
export async function getRuleSet(id, options) {
  const query = options ? `?${new URLSearchParams({ options: JSON.stringify(options) })}` : "";
  const rules = await get(`rulesets/${encodeURIComponent(id)}${query}`);
  const cards = new Map(rules.deck.map((card) => [card.code, card]));
  const tokens = options && rules.actions.includes("play_token") ? await tokensIn(id) : [];
  return {
    ...rules,
    card: (code) => cards.get(code),
    rule: (ruleId) => rules.rules.find((rule) => rule.id === ruleId)?.text,
    meaning: (token) => tokens.find(({ name }) => name === title(token))?.text,
  };
}

// The rule sheet says what each shift token does in plainer words than the numbered rules.
async function tokensIn(ruleset) {
  const { sections } = await post("rules", { ruleset });
  return sections.find(({ id }) => id === "tokens").items;
}
