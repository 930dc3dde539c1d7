// Names on the wire, and numbers, as people read them.

import { h } from "./dom.js";

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// "sand_discard" is "Sand discard".
export const words = (name) => capital(String(name).replace(/(?<=[a-z])[-_:]/g, " "));

// "cook-the-books" is "Cook the Books".
export const title = (name) => words(name).replace(/\b(?!the |of )[a-z]/g, capital);

export const number = (value) => value.toLocaleString("en").replace("-", "−");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

const ORDINALS = { one: "st", two: "nd", few: "rd", other: "th" };

export const ordinal = (place) =>
  number(place) + ORDINALS[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];

export const signed = (value) => (value > 0 ? "+" : "") + number(value);

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const when = (instant) =>
  new Date(instant).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const seatName = (seat) => seat.display_name ?? `Seat ${seat.seat}`;

// By a game's `reveal`.
const HOST_SEES = "The host can see all of a hand's cards once that hand is over, and can show them.";
export const WHO_SEES = {
  after_hand: "After each hand, everyone at this table can see all its cards, folded ones too.",
  after_game: `Other players see your folded cards only when the game ends. ${HOST_SEES}`,
  referee: `Other players are not shown your folded cards. ${HOST_SEES}`,
};

const HAND_NAMES = { idiots_array: "Idiot's Array", bomb_out: "Bomb-out", yee_haa: "Yee-Haa" };

export const handName = (name) => HAND_NAMES[name] ?? title(name);

/** @param {{name: string, total: number, difference?: number, title?: string}} hand */
export function handWords({ name, total, difference, title: tablesTitle }) {
  if (name === "no_sabacc" && !difference) return handName(name); // its total would mislead
  const measure = difference ? `difference ${difference}` : `total ${number(total)}`;
  return name === "total" ? capital(measure) : `${tablesTitle ?? handName(name)}, ${measure}`;
}

// The API's rules put names on the wire in `backticks`.
export const withCode = (text) =>
  text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));
