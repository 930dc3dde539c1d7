// @ts-check
// Checks a record with the verifier of verify.html, against what this browser has kept.

import { getFile, Problem } from "../client/api.js";
import { button, panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { saveFile } from "../page/files.js";
import { problemWords } from "../page/problems.js";
import { counted } from "../page/words.js";
import { keptAbout, receiptsOf, withKept } from "../protection/kept.js";
import { entropyFor } from "../protection/receipts.js";
import { drawReport, readExport, readKept, Unreadable, verify } from "../verify.js";

/** @import {Game} from "../page/game.js" */
/** @import {Request} from "../protection/kept.js" */
/** @import {Export, Report} from "../verify.js" */

/**
 * @param {Pick<Game, "id" | "view" | "token">} game
 * @param {number} [hand] Without it, the whole game.
 */
function askFor(game, hand) {
  // The receipts are taken before the download, which must therefore hold every one of them.
  const due = receiptsOf(game.id, hand);
  const player = game.view.seats[game.view.you ?? -1]?.player;
  const file = getFile(`games/${game.id}/export${hand ? `?hand=${hand}` : ""}`, game.token);
  return { file, request: { game: game.id, scope: hand, due, player } };
}

/**
 * Saves one file with all that verify.html needs.
 * @param {Pick<Game, "id" | "view" | "token">} game
 * @param {number} [hand]
 */
export async function download(game, hand) {
  const { file, request } = askFor(game, hand);
  const name = `sabacc-${game.id}${hand ? `-hand-${hand}` : ""}.json`;
  saveFile(await withKept(await file, request), name);
}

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
    const { file, request } = askFor(game, scope);
    const drawn = await checked(file, game, request);
    if (question === asked) redraw(outcome, drawn);
  }

  /** @param {number} [newScope] */
  function start(newScope) {
    scope = newScope;
    redraw(outcome, h("p.quiet", "Checking…"));
    return check();
  }

  const receipts = () => receiptsOf(game.id, hand);
  const name = `sabacc-${game.id}-hand-${hand}-receipts.json`;
  const save = () => saveFile(new Blob([JSON.stringify(receipts())]), name);
  const element = panel(
    "Your own check",
    h("p.quiet", "Your browser checks the record itself, against the receipts that it has kept."),
    h(
      "div.row",
      button(`Check hand ${hand} here`, () => start(hand)),
      button("Check the whole game here", () => start()),
      receipts().length > 0 && button(`Save my receipts for hand ${hand}`, save),
    ),
    outcome,
  );
  // Once a hand has been checked, news such as its disclosure checks it again.
  return { element, refresh: () => asked > 0 && scope && check() };
}

/**
 * Gives the report, or else why there is none.
 * @param {Blob | Promise<Blob>} file
 * @param {Game} [open] The game whose desk this is. A finding in it links to its step.
 * @param {Request} [request]
 */
export async function checked(file, open, request) {
  try {
    const record = await readExport(await file);
    return await reportOn(record, open, request);
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof Problem)) throw error;
    const reason = error instanceof Problem ? problemWords(error) : error.message;
    return h("p.warning", `Nothing was checked. ${reason}`);
  }
}

/**
 * @param {Export} record
 * @param {Game} [open]
 * @param {Request} [request]
 */
async function reportOn(record, open, request) {
  const { events, manifest } = record;
  const [game, last] = [events[0]?.game, events.at(-1)?.seq ?? 0];
  if (request && (game !== request.game || manifest?.hand !== (request.scope ?? null))) {
    throw new Unreadable("The server sent another record than the one that was asked for.");
  }
  const report = await verify(record, readKept(await keptAbout(record, request)));
  const isWholeGame = !request && manifest?.hand === null;
  const later = isWholeGame && receiptsOf(game).filter(({ seq }) => seq > last).length;
  /** @param {number} at */
  const linkTo = (at) =>
    open?.id === game && at <= open.view.seq
      ? h("a", { href: open.link({ at }) }, "Replay this step")
      : "";
  return [
    drawReport(report, linkTo),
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
  /** @type {{seat: number, value: string}[]} */
  const added = deal.data.entropy;
  const own = added.map(({ value }) => sent.includes(value));
  // Only a receipt shows that the seed was committed before the server knew the value.
  if (own.includes(true) && checks.receipts?.result !== "passed") return null;
  if (!own.includes(true)) {
    const player = manifest.viewer?.player;
    const bySeat =
      player && added.some(({ seat }) => deal.data.table.seats[seat]?.player === player);
    return h("p", othersEntropyWords(Boolean(bySeat), sent.length > 0, added.length > 0));
  }
  return h(
    "p",
    "Your own randomness went into this shuffle, so the server could not choose the deck",
    own.at(-1) ? "." : ", unless it holds a seat that added some after you.",
  );
}

/**
 * @param {boolean} bySeat Whether the deal has randomness from the reader's seat.
 * @param {boolean} sent Whether this browser sent some.
 * @param {boolean} any
 */
function othersEntropyWords(bySeat, sent, any) {
  if (bySeat) {
    const instead = sent ? " It replaced this browser's: if you used no other, tell the host." : "";
    return `Your seat added randomness to this shuffle from another browser.${instead}`;
  }
  if (sent)
    return "This browser's randomness is not in this deal, so the server may have chosen it.";
  return any
    ? "Players added randomness to this shuffle. Each can confirm their own."
    : "No player added randomness to this shuffle, so the server may have chosen it.";
}
