// An audit report: the verdict, the five checks with their reasons, and where the chips went.

import { h } from "../page/dom.js";
import { drawFigures } from "../page/figures.js";
import { listed, number, signed, words } from "../page/words.js";
import { linesOf, stepAt } from "../table/history.js";

const VERDICTS = {
  verified: ["passed", "Verified", "All five checks passed."],
  partly_verified: ["not_checked", "Partly verified", "Nothing is wrong in what could be checked."],
  failed: ["failed", "Failed", "This record is not what an honest table would have written."],
};
const SIGNS = { passed: "✓", failed: "✕", not_checked: "?" };
const CHECKS = {
  chain: "Every event is in its place and unchanged.",
  signatures: "The record is signed with this server's keys.",
  shuffle: "Cards and dice follow from a seed fixed before the deal.",
  rules: "Every command, decided again, gives the recorded events.",
  chips: "A separate ledger accounts for every chip.",
};
const MOST_ACCOUNTS = 3;

// The part that a tournament's report shares with a game's. With the `game` that it is about, each
// finding links to its step, by number if it is in `hand`. `advice` goes under the verdict.
export function drawVerdict(report, { game, hand, advice } = {}) {
  const [result, title, meaning] = VERDICTS[report.verdict];
  const replayable = game && report.game === game.view.id && game.view.hand > 0;
  const where = (seq) =>
    seq >= hand.first_seq && seq <= hand.last_seq
      ? `Replay step ${stepAt(linesOf(hand), seq) + 1} of hand ${hand.hand}`
      : `Replay at event ${seq}`;
  const note = ({ seq, message }) =>
    h(
      "li",
      message,
      " ",
      replayable && h("a", { href: game.link({ at: seq }) }, where(seq)),
    );
  const check = ([name, outcome]) => {
    const notes = [...report.findings, ...report.reasons].filter((one) => one.check === name);
    return h(
      "li",
      { "data-result": outcome },
      sign(outcome),
      h(
        "div",
        h("b", `${words(name)}: ${outcome.replace("_", " ")}`),
        outcome === "passed" ? h("p.quiet", CHECKS[name]) : h("ul.notes", notes.map(note)),
      ),
    );
  };
  return [
    h(
      "div.verdict",
      { "data-result": result },
      sign(result),
      h("div", h("h3", title), h("p", meaning), advice && h("p", advice)),
    ),
    h("ul.checks", Object.entries(report.checks).map(check)),
  ];
}

export function drawReport(report, context) {
  return h(
    "div.stack",
    drawVerdict(report, context),
    remarks(report).map((remark) => h("p.quiet", remark)),
    // A failed record's own account of the chips deserves no trust.
    report.verdict !== "failed" && report.hands.slice(-MOST_ACCOUNTS).map(account),
  );
}

const sign = (result) => h("span.sign", { "aria-hidden": "true" }, SIGNS[result]);

function remarks(report) {
  return [
    `Events ${number(report.first_seq)} to ${number(report.last_seq)} were read.`,
    report.hands.length > MOST_ACCOUNTS &&
      `They hold ${number(report.counts.hands)} finished hands.`,
    ...report.entropy
      .slice(-MOST_ACCOUNTS)
      .map(
        ({ hand, seats }) =>
          `Entropy for hand ${hand} came from seat ${listed(seats.map(String))}.`,
      ),
    ...report.replaced_seeds.map(({ hand }) => `The operator replaced the seed of hand ${hand}.`),
    ...report.reclaimed_seats.map(
      ({ name }) => `The seat of ${name} was reclaimed, so the host may hold its token.`,
    ),
    report.withdrawn_hands &&
      `Withdrawn: ${listed(report.withdrawn_hands.map((hand) => `hand ${hand}`))}.`,
    report.voided_hands.length > 0 &&
      `Voided: ${listed(report.voided_hands.map((hand) => `hand ${hand}`))}.`,
  ].filter(Boolean);
}

function account({ hand, explanation, seats }) {
  const rows = seats.map(({ name, paid, received, net, stack }) => [
    h("bdi", name),
    number(paid),
    number(received),
    signed(net),
    number(stack),
  ]);
  const caption = `Hand ${hand}: ${explanation}`;
  return drawFigures(["Seat", "Paid", "Got", "Net", "Stack"], rows, { caption });
}
