// One card as SVG, drawn from its entry in the API's deck: `code`, `name`, `value` and `suit`.

import { svg } from "../page/dom.js";
import { capital, number, signed } from "../page/words.js";
import { EMBLEMS, PIPS, rays, ring, star } from "./emblems.js";

const EDGE = "M-19-47h38l12 12v70l-12 12h-38l-12-12v-70z";
const BORDER = "M-17.5-43.5h35l10 10v67l-10 10h-35l-10-10v-67z";
const PIP_ROWS = ["1", "11", "12", "22", "212", "33", "232", "323", "333", "343"];

export function cardFace(card) {
  const own = EMBLEMS[card.code.split(":").at(-1)];
  const pip = PIPS[card.suit];
  const value = card.value === null ? "" : pip ? signed(card.value) : number(card.value);
  return frame(
    {
      "aria-label": cardLabel(card),
      "data-suit": card.suit ?? "none",
      "data-negative": card.value < 0,
    },
    svg("text.value", { y: -22 }, value),
    pip ? pips(pip, Math.abs(card.value)) : emblem(own ?? EMBLEMS[card.suit], card, own),
    caption(card),
  );
}

// `suit` tints a back, where a game has more than one deck.
export function cardBack(suit) {
  return frame(
    { "aria-label": "A face-down card", "data-back": true, "data-suit": suit },
    svg("path.halo", {
      d: `${ring(21)}${rays(24, 17.5, 21)}M0-43v19M0 43v-19M-9-43l9 11 9-11M-9 43l9-11 9 11`,
    }),
    svg("path.emblem", { d: star(4, 15, 4.5) }),
  );
}

// A hidden card is null in a view.
export const cardOf = (rules, code) => (code === null ? cardBack() : cardFace(rules.card(code)));

export function cardLabel({ name, value }) {
  return capital(value === null || /\d/.test(name) ? name : `${name}, worth ${value}`);
}

function frame(attributes, ...art) {
  return svg(
    "svg.card",
    { viewBox: "-32 -48 64 96", role: "img", ...attributes },
    svg(
      "g",
      { "aria-hidden": "true" },
      svg("path.shadow", { d: EDGE, transform: "translate(0 2)" }),
      svg("path.edge", { d: EDGE }),
      svg("path.border", { d: BORDER }),
      art,
    ),
  );
}

// A numbered card's halo has one ray for each point of its value.
function emblem(path = star(6, 18, 9), { value }, own) {
  const scale = value === null ? 1.1 : own ? 0.95 : 0.74;
  return svg(
    "g",
    { transform: `translate(0 ${value === null ? -3 : 7})` },
    !own && svg("path.halo", { d: ring(18.5) }),
    !own && svg("path.rays", { d: rays(Math.abs(value), 18.5, 22) }),
    svg("path.emblem", { d: path, transform: `scale(${scale})` }),
  );
}

function pips(path, count) {
  const rows = [...(PIP_ROWS[count - 1] ?? "1")].map(Number);
  const step = count === 1 ? 32 : count < 5 ? 20 : count < 10 ? 14.5 : 12.5;
  const at = (index, length) => (index - (length - 1) / 2) * step;
  return rows.map((length, row) =>
    Array.from({ length }, (_, column) =>
      svg("path.pip", {
        d: path,
        transform: `translate(${at(column, length)} ${7 + at(row, rows.length)}) scale(${step / 46})`,
      }),
    ),
  );
}

// "the Commander of Coins" is captioned "Commander", and "the 7 of Coins" "coins".
function caption({ name, suit }) {
  const title = name.replace(/^(the|an?) | of .*/g, "");
  const text = /\d/.test(title) ? suit : suit ? title.split(" ").at(-1) : title;
  const squeezed = text.length > 8 && { textLength: 38, lengthAdjust: "spacingAndGlyphs" };
  return svg("text.caption", { y: 37.5, ...squeezed }, text);
}
