// Audits an export that is chosen or dropped. The file is sent as it is, whatever its encoding.

import { post } from "../client/api.js";
import { form, labelled } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { problemWords } from "../page/problems.js";
import { adoptToken, withFirstGood } from "../page/tokens.js";
import { drawReport } from "./report.js";

// `tokens()` gives those to try. `about` is what drawReport takes.
export function createUpload(tokens, signal, about) {
  const outcome = h("div.stack", { role: "status" });
  const input = h("input", { type: "file", onchange: () => audit(input.files[0]) });
  const zone = h(
    "label.drop",
    h("span", "Drop an export here to have it audited, or choose one"),
    input,
  );
  let latest;

  async function audit(file) {
    if (!file) return;
    latest = file;
    redraw(outcome, h("p.quiet", `Auditing ${file.name}…`));
    const drawn = await withFirstGood(tokens(), (token) => post("audits", file, token)).then(
      ([report]) => drawReport(report, about),
      (problem) =>
        problem.code === "unauthorized" && !about
          ? askForALink(() => audit(file))
          : h("p.warning", problemWords(problem)),
    );
    if (file !== latest) return;
    redraw(outcome, h("h2", "Audit of the file"), h("p", file.name), drawn);
    input.value = ""; // so that the same file, edited, can be chosen again
  }

  // Anywhere on the page: a near miss would make the browser leave it to show the file.
  const onDrag = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.toggleAttribute("data-dragging", event.type === "dragover");
    if (event.type === "drop") audit(event.dataTransfer.files[0]);
  };
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag, { signal });
  return h("section.stack", { "aria-label": "Audit of a file" }, zone, outcome);
}

// The server audits an upload for the holder of any token, so any of its links will do.
function askForALink(retry) {
  const use = async ({ link }) => {
    const parts = new URLSearchParams(link.trim().split("#")[1]);
    await adoptToken(parts.get("token") ?? parts.get("key") ?? link.trim());
    await retry();
  };
  const field = h("input", { name: "link", type: "password", required: true, autocomplete: "off" });
  return [
    h(
      "p",
      "This browser has not been to a table here. ",
      "Paste any link to one, even a spectator's, or run ",
      h("code", "sabacc verify FILE"),
      " on your own machine.",
    ),
    form("link", use, h("div.row", labelled("Link or token", field), h("button.primary", "Audit"))),
  ];
}
