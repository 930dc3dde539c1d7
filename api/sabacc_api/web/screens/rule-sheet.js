// @ts-check
// A rule sheet on a page of its own. The link holds the rules, so it needs no token.

import { Problem, post } from "../client/api.js";
import { getRuleSet } from "../client/rulesets.js";
import { button } from "../page/controls.js";
import { h } from "../page/dom.js";
import { askToSave } from "../setup/saved-rules.js";
import { drawSheet, sheetTools } from "../table/sheet.js";

/** @param {string | undefined} text */
function parsed(text) {
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    const detail = "The rules in this link cannot be read. It may have been cut short.";
    throw new Problem({ code: "not_found", detail });
  }
}

/** @param {Record<string, string>} link */
export async function ruleSheet({ ruleset, preset, ...link }) {
  const [options, levels, ends] = [link.options, link.levels, link.ends].map(parsed);
  const stack = /^\d+$/.test(link.stack) ? Number(link.stack) : undefined;
  const chosen = { ruleset, preset, options, levels, ends };
  const sheet = await post("rules", chosen);
  /** @type {import("../client/types.js").Rules} */
  const rules = await getRuleSet(sheet.ruleset, sheet.options);
  function save() {
    const given = { ...rules.presets.find(({ id }) => id === preset)?.options, ...options };
    // The sheet has each value as the server spells it, which is what the controls offer.
    const spelled = Object.keys(given).map((name) => [name, sheet.options[name]]);
    const kept = { ruleset: rules.id, options: Object.fromEntries(spelled), stack };
    askToSave({ ...kept, levels: levels ?? undefined, ends: ends ?? undefined }, undefined);
  }
  const tools = sheetTools({ ...chosen, stack });
  tools.append(button("Save the rules", save));
  return h("div.panel.stack.sheet-page", h("h1", sheet.title), tools, drawSheet(sheet, rules));
}
