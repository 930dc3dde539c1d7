// Checks an export that is chosen or dropped. It leaves the browser only if the visitor asks the
// server to audit its rules too, and is then sent as it is, whatever its encoding.

import { post } from "../client/api.js";
import { button } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { problemWords } from "../page/problems.js";
import { withFirstGood } from "../page/tokens.js";
import { checked } from "./browser-check.js";
import { drawReport } from "./report.js";

// `tokens()` gives those to try. `about` is what drawReport takes.
export function createUpload(tokens, signal, about) {
  const outcome = h("div.stack", { role: "status" });
  const input = h("input", { type: "file", onchange: () => audit(input.files[0]) });
  const zone = h(
    "label.drop",
    h("span", "Drop an export here to check it in this browser, or choose one"),
    input,
  );
  let latest;

  async function audit(file) {
    if (!file) return;
    latest = file;
    redraw(outcome, h("p.quiet", `Checking ${file.name}…`));
    const drawn = await checked(file, about?.game);
    if (file !== latest) return;
    const offer = tokens().length > 0 && offerToUpload(file);
    redraw(outcome, h("h2", "Check of the file"), h("p", file.name), drawn, offer);
    input.value = ""; // so that the same file, edited, can be chosen again
  }

  function offerToUpload(file) {
    async function upload() {
      const drawn = await withFirstGood(tokens(), (token) => post("audits", file, token)).then(
        ([report]) => drawReport(report, about),
        (problem) => [h("p.warning", problemWords(problem)), h("div", send)],
      );
      redraw(place, h("h2", "The server's audit of the file"), drawn);
    }
    const send = button("Send it to this server to audit the rules", upload);
    const place = h("div.stack", h("div", send));
    return place;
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
