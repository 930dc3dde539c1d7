// @ts-check
// What the organiser can do: run the rounds, enter and withdraw players, and give out links.

import { get, Problem, post, remove } from "../client/api.js";
import { confirmed } from "../page/confirm.js";
import { button, form, labelled, panel, select } from "../page/controls.js";
import { copyable, localOnlyNote, scannable } from "../page/copyable.js";
import { showDialog } from "../page/dialog.js";
import { h, redrawOnChange } from "../page/dom.js";
import { linkTo, revisit } from "../page/link.js";
import { notify } from "../page/notice.js";
import { keepToken } from "../page/tokens.js";
import { act, nameOf } from "./client.js";

/** @import {Tournament} from "./client.js" */
/**
 * @typedef {object} Organiser
 * @property {string} token The app key, or a referee's token.
 * @property {{spectator_token: string, join_code: string | null}} [keys] Only the host has them.
 */

/**
 * @param {Tournament} view
 * @param {Organiser} organiser
 * @param {(view: Tournament) => void} onChange
 */
export function createOrganising(view, { token, keys }, onChange) {
  const { id } = view;
  const [buttons, players, entries] = [h("div.row"), h("div.stack"), h("div.stack")];

  /** @param {object} action */
  const send = async (action) => onChange((await act(id, action, token)).tournament);

  async function endRound() {
    const { round } = view;
    const warning = "Each table finishes its hand in play, and then stops.";
    if (!(await confirmed(`End round ${round}`, view.cards === "real" ? REPORT_FIRST : warning)))
      return;
    if (view.round !== round) throw new Problem({ code: "stale", detail: "" });
    await send({ type: "end_round" });
    if (view.cards === "dealt") notify(warning);
  }

  async function end() {
    const warning = "Hands in play are finished first. Those still in are placed by their chips.";
    if (await confirmed(`End ${nameOf(view)}`, warning)) await send({ type: "end" });
  }

  async function erase() {
    const warning = "Its tables, its record and its points go for good. Download the record first.";
    if (!(await confirmed(`Delete ${nameOf(view)}`, warning))) return;
    await remove(`tournaments/${id}`, token);
    location.hash = linkTo({ view: "host", tab: "tournaments" });
  }

  /** @returns {[string, () => unknown, object?][]} Those that the server would not refuse. */
  function commands() {
    const { status, paused, round } = view;
    if (status === "ended") return keys ? [["Delete the tournament", erase]] : [];
    const start = () => send({ type: "start_round" });
    /** @type {[unknown, string, () => unknown, object?][]} */
    const all = [
      [
        keys && status !== "playing" && !paused,
        `Start round ${round + 1}`,
        start,
        { class: "primary" },
      ],
      [paused, "Resume", () => send({ type: "resume" }), { class: "primary" }],
      [!paused && status !== "registering", "Pause", () => send({ type: "pause" })],
      [keys && status === "playing", `End round ${round}`, endRound],
      [keys, "End the tournament", end],
    ];
    return all.flatMap(([offered, ...command]) => (offered ? [command] : []));
  }

  function entryForm() {
    /** @param {Record<string, string>} fields */
    async function enter({ name, account, own }) {
      const entered = await add({ name, account: account.trim() || undefined });
      element.reset();
      if (!own) return;
      keepToken(id, entered.token);
      revisit();
    }
    const element = form(
      `entrant ${id}`,
      enter,
      h(
        "div.row",
        labelled("Name", h("input", { name: "name", required: true, autocomplete: "off" })),
        labelled(
          "Account",
          h("input", { name: "account", placeholder: "optional", autocapitalize: "none" }),
        ),
      ),
      !view.you && h("label", h("input", { type: "checkbox", name: "own" }), " This is me"),
      h(
        "div.row",
        h("button", "Enter this player"),
        view.cards === "dealt" && button("Add a bot", () => add({ bot: "hard" })),
      ),
    );
    return element;
  }

  /** @param {object} entrant */
  async function add(entrant) {
    const entered = await post(`tournaments/${id}/entrants`, entrant, token);
    onChange(entered.tournament);
    return entered;
  }

  /** @param {[number, string][]} stillIn */
  function playerMenu(stillIn) {
    const menu = select({ name: "entrant" }, stillIn);
    const chosen = () => ({ entrant: Number(menu.value), name: menu.selectedOptions[0].text });
    async function withdraw() {
      const { entrant, name } = chosen();
      const warning = "They are out of the tournament, and their chips leave play.";
      if (await confirmed(`Withdraw ${name}`, warning)) await send({ type: "withdraw", entrant });
    }
    async function showLink() {
      const { entrant, name } = chosen();
      const own = (await get(`tournaments/${id}/tokens`, token)).entrant_tokens[entrant - 1];
      if (!own) return notify("A bot needs no link.");
      showDialog(
        `The link of ${name}`,
        h("p.quiet", "Give it to nobody else: whoever has it can play as them."),
        scannable(`Link for ${name}`, { tournament: id, token: own }),
      );
    }
    return h(
      "div.row",
      { "data-drafts": `players ${id}` },
      labelled("Player", menu),
      button("Their link", showLink),
      button("Withdraw", withdraw),
    );
  }

  /** @param {Tournament} latest */
  function show(latest) {
    view = latest;
    const offered = commands();
    redrawOnChange(buttons, offered, () => offered.map((command) => button(...command)));
    if (!keys) return;
    redrawOnChange(entries, view.entries_open, () => view.entries_open && entryForm());
    /** @type {[number, string][]} */
    const stillIn = view.standings
      .filter(({ out }) => !out && view.status !== "ended")
      .sort((one, other) => one.name.localeCompare(other.name) || one.entrant - other.entrant)
      .map(({ entrant, name }, index, all) => {
        const shared = [all[index - 1]?.name, all[index + 1]?.name].includes(name);
        return [entrant, shared ? `${name} (entrant ${entrant})` : name];
      });
    redrawOnChange(players, stillIn, () => stillIn.length > 0 && playerMenu(stillIn));
  }

  const watching = keys && { tournament: id, token: keys.spectator_token };
  const links = watching && [
    copyable("Link for spectators", watching),
    h(
      "p",
      h(
        "a",
        {
          href: linkTo({ ...watching, view: "projector", join: keys.join_code }),
          target: "_blank",
        },
        "Open the screen for a projector",
      ),
    ),
    localOnlyNote(),
  ];
  return { element: panel("Organiser", buttons, entries, players, links), show };
}

const REPORT_FIRST = "Have every table report its last hand first. None can be added afterwards.";
