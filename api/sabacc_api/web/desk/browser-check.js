// @ts-check
// Checks a record with the verifier of verify.html, against what this browser has kept.

import { getFile, Problem } from "../client/api.js";
import { button, panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { saveFile } from "../page/files.js";
import { problemWords } from "../page/problems.js";
import { counted } from "../page/words.js";
import { entropyFor, keptFor } from "../protection/receipts.js";
import { keyOf } from "../protection/seat-key.js";
import { serverKeys } from "../protection/server-keys.js";
import { drawReport, readExport, Unreadable, verify } from "../verify.js";

/** @import {Game} from "../page/game.js" */
/** @import {Kept} from "../protection/receipts.js" */
/** @import {Export, Report} from "../verify.js" */

/**
 * @param {Game} game
 * @param {number} [hand] Without it, the whole game.
 */
export const fetchExport = (game, hand) =>
  getFile(`games/${game.id}/export${hand ? `?hand=${hand}` : ""}`, game.token);

/**
 * The desk's panel for a hand.
 * @param {Game} game
 * @param {number} hand
 */
export function createBrowserCheck(game, hand) {
  const outcome = h("div.stack", { role: "status" });
  let asked = 0;
  /** @type {number | undefined} */
  let scope = hand;

  async function check() {
    const question = ++asked;
    // Taken before the download, which must therefore hold every one of them.
    const due = keptFor(game.id).filter((kept) => !scope || kept.hand === scope);
    const player = game.view.seats[game.view.you ?? -1]?.player;
    const drawn = await checked(fetchExport(game, scope), { game: game.id, scope, due, player });
    if (question === asked) redraw(outcome, drawn);
  }

  /** @param {number} [newScope] */
  function start(newScope) {
    scope = newScope;
    redraw(outcome, h("p.quiet", "Checking…"));
    return check();
  }

  const receipts = () => keptFor(game.id).map(({ receipt }) => receipt);
  const save = () =>
    saveFile(new Blob([JSON.stringify(receipts())]), `sabacc-${game.id}-receipts.json`);
  const element = panel(
    "Your own check",
    h("p.quiet", "Your browser checks the record itself, against the receipts that it has kept."),
    h(
      "div.row",
      button(`Check hand ${hand} here`, () => start(hand)),
      button("Check the whole game here", () => start()),
      receipts().length > 0 && button("Save my receipts", save),
    ),
    outcome,
  );
  // Once a hand has been checked, news such as its disclosure checks it again.
  return { element, refresh: () => asked > 0 && scope && check() };
}

/**
 * @typedef {object} Request What was asked of the server, if the file has just come from it.
 * @property {string} game
 * @property {number} [scope] The hand.
 * @property {Kept[]} due The receipts that its answer must bear out.
 * @property {string | null} [player]
 */

/**
 * Gives the report, or else why there is none.
 * @param {Blob | Promise<Blob>} file
 * @param {Request} [request]
 */
export async function checked(file, request) {
  try {
    const record = await readExport(await file);
    return await reportOn(record, request);
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof Problem)) throw error;
    const reason = error instanceof Problem ? problemWords(error) : error.message;
    return h("p.warning", `Nothing was checked. ${reason}`);
  }
}

/**
 * @param {Export} record
 * @param {Request} [request]
 */
async function reportOn(record, request) {
  const { events, manifest } = record;
  const [game, first, last] = [events[0]?.game, events[0]?.seq, events.at(-1)?.seq ?? 0];
  if (request && (game !== request.game || manifest?.hand !== (request.scope ?? null))) {
    throw new Unreadable("The server sent another record than the one that was asked for.");
  }
  const kept = keptFor(game).map(({ receipt }) => receipt);
  const within = kept.filter(({ seq }) => seq >= first && seq <= last);
  const beyond = (request?.due ?? []).filter(({ receipt: { seq } }) => seq < first || seq > last);
  const key = keyOf(game, request?.player ?? manifest?.viewer?.player);
  const report = await verify(record, {
    keys: (await serverKeys()).seen,
    receipts: [...within, ...beyond.map(({ receipt }) => receipt)],
    playerKeys: key?.since && key.since <= last ? [key.publicKey] : [],
  });
  const later = !request && manifest?.hand === null && kept.filter(({ seq }) => seq > last).length;
  return [
    drawReport(report),
    entropyWords(record, report),
    Boolean(later) &&
      h(
        "p.warning",
        `This browser has ${counted(Number(later), "receipt")} from after the file ends, so the `,
        "file is old or was cut short.",
      ),
    h(
      "p.quiet",
      "The keys are those that this server has listed to this browser, and the page too came ",
      "from it. To trust it with neither, save ",
      h("a", { href: "verify.html", download: true }, "verify.html"),
      " before any dispute, and open it from your disk.",
    ),
  ];
}

/**
 * @param {Export} record
 * @param {Report} report
 */
function entropyWords({ events, manifest }, { checks }) {
  if (checks.shuffle.result !== "passed") return null;
  const deal = events.find(({ type, hand }) => type === "hand_started" && hand === manifest?.hand);
  if (!deal) return null;
  const sent = entropyFor(deal.game, deal.hand);
  /** @type {boolean[]} */
  const own = deal.data.entropy.map((/** @type {{value: string}} */ { value }) =>
    sent.includes(value),
  );
  // Only a receipt shows that the seed was committed before the server knew the value.
  if (own.includes(true) && checks.receipts?.result !== "passed") return null;
  if (!own.includes(true)) {
    const lack = sent.length ? "is not in this deal" : "is not known to be in this deal";
    return h("p", `This browser's randomness ${lack}, so the server may have chosen its seed.`);
  }
  return h(
    "p",
    "Your own randomness went into this shuffle, so the server could not choose the deck",
    own.at(-1) ? "." : ", unless it holds a seat that added some after you.",
  );
}
