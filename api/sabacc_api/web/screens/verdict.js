// Who wins? Pick cards for a few hands, and POST /v1/verdicts judges them. It needs no token.

import { Problem, post } from "../client/api.js";
import { getRuleSet, getRuleSets } from "../client/rulesets.js";
import { addCard, createDeck, drawHeld } from "../judge/deck.js";
import { letter, lettered, posted, readHands, writeHands } from "../judge/hands.js";
import { createSettlement } from "../judge/settlement.js";
import { button, labelled, panel, select } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { amendLink, linkTo } from "../page/link.js";
import { fieldsAreValid, problemWords } from "../page/problems.js";
import { handWords } from "../page/words.js";
import { createFields } from "../setup/fields.js";
import { createOptions, JUDGING, presetMenu } from "../setup/options.js";
import { savedFor } from "../setup/saved-rules.js";
import { bringIntoView } from "../table/history.js";
import { drawResult } from "../table/rules.js";
import { showSheet } from "../table/sheet.js";

export async function whoWins(link, signal) {
  const ruleSets = await getRuleSets();
  const preset = ruleSets.flatMap(({ presets }) => presets).find(({ id }) => id === link.preset);
  const saved = savedFor(ruleSets).find(({ id }) => id === link.preset);
  const start = preset ?? saved;
  if (link.preset && !start) {
    const detail = "The link's preset is not one of this server's, nor saved in this browser.";
    throw new Problem({ code: "not_found", detail });
  }
  const rules = await getRuleSet(start?.ruleset ?? link.ruleset ?? ruleSets[0].id, start?.options);
  const [terms, options] = [createFields(rules.terms), createOptions(JUDGING)];
  const settings = h("div.stack", { onchange: () => change() }, terms.element, options.element);
  const entrants = h("div.entrants", { "data-drafts": "" }); // the link keeps these
  const answer = h("div.answer", { role: "status" });
  const hands = readHands(rules, link.hands);
  const settlement = createSettlement(rules, hands, readTerms);
  const judging = button("Who wins?", judge, { class: "primary" });
  const adding = button("Add a hand", addHand);
  let filling = 0;
  let asked = 0;

  const deck = createDeck(rules, add);

  function readTerms() {
    if (!fieldsAreValid(settings)) return null;
    return { ...readRules(), ...terms.read() };
  }

  function readRules() {
    return { ruleset: rules.id, preset: preset?.id, options: { ...saved?.options, ...options.read() } };
  }

  // The cards stay where the deck does.
  function choosePreset(chosen) {
    const ruleset = chosen?.ruleset ?? rules.id;
    const kept = ruleset === rules.id ? writeHands(hands) : null;
    location.hash = linkTo({ view: "verdict", ruleset, preset: chosen?.id, hands: kept });
  }

  function add(card) {
    addCard(rules, hands[filling], card);
    change();
    entrants.children[filling].scrollIntoView({ block: "nearest" });
  }

  // `sent` has the index of each hand that the verdict is about.
  function drawHand(cards, index, verdict, sent) {
    const place = sent.indexOf(index);
    const judged = verdict?.hands[place];
    const tied = verdict?.tie_break?.hands.includes(place);
    const won = verdict?.winners.includes(place) && !tied;
    const radio = h("input", {
      type: "radio",
      name: "filling",
      checked: index === filling,
      "data-key": index,
      onchange: () => (filling = index),
    });
    return h(
      "div.entrant",
      { role: "group", "aria-label": `Hand ${letter(index)}`, "data-won": won },
      h(
        "p.tags",
        h("label", radio, ` Hand ${letter(index)}`),
        won && h("b.tag.won", "★ Winner"),
        tied && h("b.tag", "Tied"),
        judged && h("b.tag.worth", handWords(judged)),
      ),
      h(
        "div.cards",
        drawHeld(rules, cards, change, index),
        cards.length === 0 && h("span.card.vacant"),
      ),
    );
  }

  function draw(verdict, sent = []) {
    redraw(
      entrants,
      hands.map((cards, index) => drawHand(cards, index, verdict, sent)),
    );
    const explanation = verdict && lettered(verdict.explanation, sent);
    redraw(answer, verdict && drawResult({ ...verdict, explanation }, rules));
    const best = entrants.querySelector("[data-won]");
    if (best) bringIntoView(entrants, best);
    adding.hidden = hands.length >= rules.max_seats;
    deck.show(hands.flat().map(({ card }) => card));
  }

  // Any change takes the answers away.
  function change() {
    asked++;
    draw();
    settlement.show();
    const written = hands.flat().length || hands.length > 2 ? writeHands(hands) : null;
    amendLink(linkTo({ ...link, hands: written }), signal);
  }

  function addHand() {
    filling = hands.push([]) - 1;
    change();
    entrants.lastChild.scrollIntoView({ block: "nearest" });
  }

  function clear() {
    hands.splice(0, Infinity, ...readHands(rules));
    filling = 0;
    settlement.clear();
    change();
  }

  async function judge() {
    const sent = [...hands.keys()].filter((index) => hands[index].length);
    const warn = (text) => redraw(answer, h("p.warning", text));
    if (sent.length === 0) return warn("Pick some cards from the deck first.");
    const request = readTerms();
    if (!request) return;
    const question = ++asked;
    try {
      const cards = sent.map((index) => posted(hands[index]));
      const verdict = await post("verdicts", { ...request, hands: cards });
      if (question === asked) draw(verdict, sent);
    } catch (problem) {
      if (!problem.field?.startsWith("hands")) throw problem;
      const reason = problemWords(problem).replace(/^Hands: /, "");
      if (question === asked) warn(lettered(reason, sent));
    }
  }

  options.show(rules, start?.options);
  const readSheet = async () => showSheet(await post("rules", readRules()), rules);
  const presets = presetMenu(ruleSets, choosePreset, { chosen: start?.id });
  const houseRules = h("div.row.presets", presets.element, button("Rule sheet", readSheet));
  change();
  const chooser = select(
    { onchange: () => (location.hash = linkTo({ view: "verdict", ruleset: chooser.value })) },
    ruleSets.map(({ id, name }) => [id, name]),
    rules.id,
  );
  return h(
    "div",
    h(
      "div.heading",
      h("h1", "Who wins?"),
      h("a", { href: linkTo({ view: "scorebook" }) }, "Keep score for a night"),
      labelled("Rule set", chooser),
    ),
    h(
      "div.columns.judging",
      { "data-drafts": "who wins" },
      panel(
        "Hands",
        h("p.quiet", "Choose a hand, then pick its cards from the deck."),
        entrants,
        h("div.row", judging, adding, button("Clear", clear)),
        answer,
      ),
      h("div.stack", panel("Deck", houseRules, settings, deck.element), settlement.element),
    ),
  );
}
