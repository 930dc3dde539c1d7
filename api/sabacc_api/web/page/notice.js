// The one place where a passing message appears.

import { connection } from "../client/connection.js";
import { h } from "./dom.js";

const notice = document.getElementById("notice");
let aboutConnection = false;

// Null takes the message away. With `untilAnswered`, so does any word from the server.
export function notify(message, { untilAnswered = false } = {}) {
  const close = h("button", { type: "button", onclick: () => notify(null) }, "Close");
  notice.replaceChildren(...(message ? [h("p", message), close] : []));
  aboutConnection = untilAnswered;
}

connection.addEventListener("answered", () => aboutConnection && notify(null));
connection.addEventListener("slow", () =>
  notify("Still waiting for the server…", { untilAnswered: true }),
);
