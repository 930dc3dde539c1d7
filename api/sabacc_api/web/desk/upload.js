// Audits an export that is chosen or dropped. The file is sent as it is, whatever its encoding.

import { post } from "../client/api.js";
import { h, redraw } from "../page/dom.js";
import { drawReport } from "./report.js";

export function createUpload(token, game, signal) {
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
    const drawn = await post("audits", file, token).then(
      (report) => drawReport(report, game),
      (problem) => h("p.warning", problem.message),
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
