// The rules in the API's own words: all of them, or the one that decided a hand.

import { h } from "../page/dom.js";
import { withCode } from "../page/words.js";

// A rule's text is a paragraph, and then a line for each of its cases.
function drawRule(text, ...heading) {
  const [lead, ...cases] = text.split("\n- ");
  const items = cases.map((line) => h("li", withCode(line)));
  return h("div", h("p", heading, withCode(lead)), items.length > 0 && h("ul.cases", items));
}

export function drawRules({ summary, rules }) {
  const rule = ({ id, text }) => drawRule(text, h("b", id), " ");
  const text = h(
    "div.rules",
    { tabindex: 0, role: "group", "aria-label": "The rules" },
    h("p", summary),
    rules.map(rule),
  );
  return h("details.panel", h("summary", h("h2", "Numbered rules")), text);
}

// For a hand's result, or a verdict.
export function drawResult({ explanation, rule }, rules) {
  const text = rules.rule(rule);
  return h(
    "div.result",
    h("p", explanation),
    text && h("details", h("summary", `Rule ${rule}`), drawRule(text)),
  );
}
