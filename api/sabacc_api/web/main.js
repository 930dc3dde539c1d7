// Shows the screen that the link's fragment asks for.

import { Problem } from "./client/api.js";
import { h } from "./page/dom.js";
import { restoreDrafts } from "./page/drafts.js";
import { openLink } from "./page/link.js";
import { notify } from "./page/notice.js";
import { showProblem } from "./page/problems.js";
import { takeTokens } from "./page/tokens.js";
import { auditDesk, fileDesk } from "./screens/audit.js";
import { hostDesk } from "./screens/host.js";
import { join } from "./screens/join.js";
import { lobby } from "./screens/lobby.js";
import { newScorebook } from "./screens/new-scorebook.js";
import { newTournament } from "./screens/new-tournament.js";
import { play } from "./screens/play.js";
import { replay } from "./screens/replay.js";
import { ruleSheet } from "./screens/rule-sheet.js";
import { tournamentScreen } from "./screens/tournament.js";
import { trouble } from "./screens/trouble.js";
import { whoWins } from "./screens/verdict.js";
import { whatIf } from "./screens/what-if.js";
import { enterTournament } from "./tournament/entering.js";
import { watchForTable } from "./tournament/seating.js";

const main = document.querySelector("main");
let visit;

// A screen is `async (link, signal) => element`. The signal aborts when the visitor moves on.
function screenFor(link) {
  if (link.view === "rules") return ruleSheet;
  if (link.view === "verdict") return whoWins;
  if (link.view === "scorebook") return newScorebook;
  if (link.view === "host") return hostDesk;
  if (link.view === "new-tournament") return newTournament;
  if (link.tournament) return link.join && !link.view ? enterTournament : tournamentScreen;
  if (!link.game) return link.view === "audit" ? fileDesk : lobby;
  if (link.join) return join;
  if (link.view === "audit") return auditDesk;
  if (link.view === "what-if") return whatIf;
  return link.hand || link.at ? replay : play;
}

async function open(given, signal) {
  const link = await takeTokens(given, signal);
  return screenFor(link)(link, signal);
}

async function show(event) {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  notify(null);
  const screen = await open(openLink(), signal).catch((error) => trouble(error, signal));
  if (signal.aborted) return;
  main.replaceChildren(screen);
  restoreDrafts(screen);
  watchForTable(signal);
  const heading = screen.querySelector("h1");
  document.title = `${heading.textContent} · Sabacc`;
  if (event) {
    heading.tabIndex = -1;
    heading.focus();
  }
}

addEventListener("hashchange", show);

// A link to the present address fires no `hashchange`, yet the screen may be a refusal of the
// token that has been taken out of it.
addEventListener("click", (event) => {
  if (event.target.closest?.("a")?.href === location.href) show(event);
});

// Whatever the API refuses, and no screen handles, is told here.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Problem) showProblem(event.reason);
  else if (event.reason?.name !== "AbortError") return;
  event.preventDefault();
});

main.append(h("p.quiet", "Loading…"));
show();
