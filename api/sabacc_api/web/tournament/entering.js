// @ts-check
// A tournament's one link for everyone. Its join code enters them, and its token lets them watch.

import { get, newKey, post } from "../client/api.js";
import { listRuleSets } from "../client/rulesets.js";
import { ruleSetName } from "../host/lists.js";
import { form, labelled } from "../page/controls.js";
import { h } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { recall, remember } from "../page/memory.js";
import { keepToken, tokensFor, withFirstGood } from "../page/tokens.js";
import { counted, number, WHO_SEES } from "../page/words.js";
import { getTournament, tournamentId } from "./client.js";

/** @param {Record<string, string>} link */
export async function enterTournament(link) {
  const [id, code] = [tournamentId(link), link.join];
  // With its key and name kept, a lost reply can be asked for again, and enters nobody twice.
  const place = `entered:${id}`;
  const kept = recall(place);
  const goIn = () => location.replace(linkTo({ tournament: id }));

  /** @param {{name: string, key: string}} attempt */
  async function enter(attempt) {
    remember(place, attempt);
    const body = { join_code: code, name: attempt.name };
    const { token } = await post(`tournaments/${id}/entrants`, body, null, attempt.key);
    keepToken(id, token);
    goIn();
  }

  // A refusal means that the attempt entered nobody, so the form is shown as it would have been.
  const retried = () =>
    enter(kept).catch((problem) => (problem.passing ? Promise.reject(problem) : null));
  if (kept && !recall(`token:${id}`)) await retried();
  if (recall(`token:${id}`)) {
    goIn();
    return h("div", h("h1", "Back to your tournament"));
  }
  const [[view, token], ruleSets] = await Promise.all([
    withFirstGood(tokensFor(id), (one) => getTournament(id, one)),
    listRuleSets(),
  ]);
  const watch = h(
    "a",
    { href: linkTo({ tournament: id, token: link.token }) },
    "Watch the tournament",
  );
  if (!view.entries_open) {
    return h("div.panel.narrow", h("h1", "Entries have closed"), h("p", watch));
  }
  const { events } = await get(`tournaments/${id}/events?limit=1`, token);

  /** @param {{name: string}} fields */
  function submit({ name }) {
    remember("name", name);
    const last = recall(place);
    return enter({ name, key: last?.name === name ? last.key : newKey() });
  }

  const name = { name: "name", required: true, value: recall("name"), autocomplete: "nickname" };
  return h(
    "div.panel.narrow.stack",
    describe(view, events[0].data.terms, ruleSetName({ ruleSets }, view)),
    form(
      "entering",
      submit,
      labelled("Your name", h("input", name)),
      h("button.primary", "Enter the tournament"),
    ),
    h("p", watch),
  );
}

/**
 * @param {import("./client.js").Tournament} view
 * @param {{stack: number, turn_seconds: number | null, reveal: keyof typeof WHO_SEES}} terms
 * @param {string} title The rule set's.
 */
function describe({ name, cards, standings }, { stack, turn_seconds: seconds, reveal }, title) {
  const entrants = standings.filter(({ out }) => !out).length;
  return [
    h("h1", "You are invited to ", name ? h("bdi", name) : "a tournament"),
    h(
      "ul.notes",
      h("li", `The game is ${title}${cards === "real" ? ", with real cards" : ""}.`),
      h("li", `${counted(entrants, "player")} so far. Each starts with ${counted(stack, "chip")}.`),
      seconds && h("li", `Each turn has ${number(seconds)} seconds.`),
      cards === "dealt" && h("li", WHO_SEES[reveal]),
    ),
  ];
}
