// The exact odds of each choice of cards, on request.

import { h, redraw } from "../page/dom.js";
import { handName, handWords, number } from "../page/words.js";
import { playWords } from "./plays.js";
import { clubTitle } from "./traits.js";

const MOST_SHOWN = 3;

export function createOdds(game) {
  const body = h("div.odds", { tabindex: 0, role: "group", "aria-label": "Odds of each choice" });
  const element = h(
    "details.panel",
    { ontoggle: () => show(view) },
    h("summary", h("h2", "Odds")),
    body,
  );
  let view;

  async function show(newView) {
    view = newView;
    element.hidden = view.you === null;
    if (!element.open || element.hidden) return;
    if (view.seats[view.you].cards.length + view.seats[view.you].field.length === 0) {
      return redraw(body, h("p.quiet", "You hold no cards."));
    }
    const drawn = await game.get("/odds").then(
      (odds) => drawOdds(odds, newView, game.rules),
      (problem) => h("p.quiet", problem.message),
    );
    if (view === newView) redraw(body, drawn);
  }

  return { element, show };
}

export function drawOdds({ unseen, shift, choices }, view, rules) {
  return [
    h(
      "p.quiet",
      `${unseen} cards are unseen.`,
      shift && ` The chance of a shift is ${shift.fraction}.`,
    ),
    choices.map((choice) => [
      h("h3", playWords(choice.play, view, rules)),
      chances(choice.results, view),
      choice.details?.differences && h("p.quiet", differences(choice.details.differences)),
      choice.after_shift &&
        h("details", h("summary", "After the next roll for a shift"), chances(choice.after_shift, view)),
    ]),
  ];
}

export const percent = (probability) =>
  probability < 0.001 ? "under 0.1%" : `${(100 * probability).toFixed(1)}%`;

function differences(each) {
  const told = each.map((one) => `${one.difference} (${percent(one.probability)})`);
  return `Difference: ${told.join(", ")}`;
}

function chances(results, view) {
  const each = (totals) =>
    totals.map((one) => `${number(one.total)} (${percent(one.probability)})`).join(", ");
  const byTotal = (totals) => {
    if (totals.length <= MOST_SHOWN) return h("small", `Totals: ${each(totals)}`);
    const likeliest = totals.toSorted((a, b) => b.probability - a.probability).slice(0, MOST_SHOWN);
    return h("details", h("summary", `Likeliest totals: ${each(likeliest)}`), each(totals));
  };
  const named = (name, totals) => {
    const title = clubTitle(view, name);
    return totals.length === 1 ? handWords({ name, title, ...totals[0] }) : (title ?? handName(name));
  };
  const row = ({ name, probability, fraction, totals }) =>
    h(
      "li",
      h("span", named(name, totals)),
      h("meter", { value: probability, "aria-hidden": "true" }),
      h("b", { title: fraction }, percent(probability)),
      totals.length > 1 && byTotal(totals),
    );
  return h("ul.chances", results.map(row));
}
