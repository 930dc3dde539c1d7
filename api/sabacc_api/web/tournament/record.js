// @ts-check
// A tournament's record: its audit, its export and its standings as a spreadsheet.

import { get, getFile } from "../client/api.js";
import { drawVerdict } from "../desk/report.js";
import { csvButton } from "../host/lists.js";
import { button, panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { saveFile } from "../page/files.js";

/** @type {(id: string, token: string) => HTMLElement} */
export function drawRecord(id, token) {
  const path = `tournaments/${id}`;
  const outcome = h("div.stack", { "aria-live": "polite" });

  async function audit() {
    const report = await get(`${path}/audit`, token);
    /** @param {string} sentence */
    const line = (sentence) => h("p.quiet", sentence);
    redraw(outcome, drawVerdict(report), report.account.map(line));
  }
  const download = async () =>
    saveFile(await getFile(`${path}/export`, token), `sabacc-${id}.jsonl`);

  return panel(
    "The record",
    h(
      "div.row",
      button("Audit the tournament", audit),
      button("Download the record", download),
      csvButton({ key: token }, `standings-${id}`, path),
    ),
    outcome,
    h("p.quiet", h("code", "sabacc verify FILE"), " checks the download, with every table in it."),
  );
}
