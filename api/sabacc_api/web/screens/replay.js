// A hand, step by step. Each step is a line of its history, and the view `?at=` that event.

import { follow } from "../client/stream.js";
import { button, labelled, panel, select } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { gameHeading, gameTabs, handNumber, hasLeft, openGame } from "../page/game.js";
import { amendLink, revisit } from "../page/link.js";
import { isStaff } from "../page/staff.js";
import { seatName } from "../page/words.js";
import { createChances } from "../study/chances.js";
import { copyTextButton } from "../study/hand-text.js";
import { createLosses } from "../study/losses.js";
import { seatChosen, seatPlayed } from "../study/own-seat.js";
import { createStudy } from "../study/panel.js";
import { playsMade } from "../study/plays-made.js";
import { costOf } from "../study/review.js";
import { createShare } from "../study/share.js";
import { drawHands } from "../table/hands.js";
import { bringIntoView, drawLine, linesOf, stepAt } from "../table/history.js";
import { createTable } from "../table/table.js";

const STEP_MS = 1100;
const MAY_REVEAL = ["hand_disclosed", "hand_ended", "game_ended"];
const TYPED_IN = "textarea, input:not([type=range], [type=checkbox])";

export async function replay(link, signal) {
  const game = await openGame(link);
  const [hands, disputes] = game.shared
    ? [[], []]
    : await Promise.all([game.getAll("hands"), game.getAll("disputes")]);
  // A link names its hand, or only an event, as an audit's finding does.
  const named = link.hand ?? hands.findLast((one) => one.first_seq <= Number(link.at))?.hand ?? 1;
  const hand = await game.get(`/hands/${handNumber(game, named)}`);
  const lines = linesOf(hand);
  const last = lines.length - 1;
  const table = createTable(game.rules, { live: false });
  const fetched = new Map();
  const ownSeat = await seatPlayed(game, hand, once);
  const open = hand.finished && !game.shared; // to study and to sharing
  const goTo = (seq) => jump(stepAt(lines, seq));
  const plays = playsMade(hand.events, game.rules);
  const parts = { ownSeat, get: once, goTo, stop, onDecisions: markMistakes };
  const study = open && createStudy(game, hand, plays, parts);
  const chances = open && createChances(hand, plays, parts);
  const losses = !game.shared && createLosses(game, hand, parts);
  const share = open && !isStaff(game.role) && createShare(game, hand, ownSeat !== null);
  let step; // the one asked for, which the controls and the table show once it has come
  let reached, shown, playing, resting;
  let byKeyboard = false; // whether the focus was last moved with Tab

  const seatOfPlayer = hand.seats.find(({ player }) => player === link.player)?.seat.toString();
  const choices = viewpoints(game, hand, ownSeat);
  const eyes = select({ onchange: () => go(step) }, choices, link.as ?? seatOfPlayer ?? "all");
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    "aria-label": "Step",
    oninput: () => jump(slider.valueAsNumber),
  });
  const counter = h("span.counter");
  const spoken = h("p.unseen", { role: "status" });
  const playButton = button("Play", () => (playing ? stop() : start()), { class: "primary" });
  const stepButtons = lines.map((_, index) =>
    h("button", { type: "button", tabindex: -1, onclick: () => jump(index) }),
  );
  const mark = ({ seq }) =>
    disputes.some(({ evidence }) => evidence?.seq === seq) && h("span.tag", "Disputed");
  const mistakes = lines.map(() => h("span.tag.mistake", { hidden: true }));
  const list = h(
    "ol.history.steps",
    { tabindex: 0, "aria-label": "Steps", "data-repeats": true },
    lines.map((line, index) => drawLine(line, [stepButtons[index], mistakes[index], mark(line)])),
  );

  function once(path) {
    if (!fetched.has(path)) {
      fetched.set(path, game.get(path));
      fetched.get(path).catch(() => fetched.delete(path));
    }
    return fetched.get(path);
  }

  function retell({ history }) {
    const told = new Map(history.map(({ seq, text }) => [seq, text]));
    lines.forEach(({ seq }, index) => (stepButtons[index].textContent = told.get(seq)));
  }

  function markMistakes(decisions) {
    for (const [index, tag] of mistakes.entries()) {
      const { mistake } = decisions.find(({ seq }) => seq === lines[index].seq) ?? {};
      tag.hidden = !mistake;
      redraw(tag, mistake && `Mistake: ${costOf(mistake)}`);
    }
  }

  async function go(wanted) {
    step = Math.max(0, Math.min(last, wanted));
    const [line, as] = [lines[step], eyes.value || null];
    const isOvertaken = () => signal.aborted || line !== lines[step] || as !== (eyes.value || null);
    const [view, story] = await Promise.all([
      once(`?at=${line.seq}${as ? `&as=${as}` : ""}`),
      as && as !== "all" ? once(`/hands/${hand.hand}?as=${as}`) : hand,
    ]).catch((problem) => {
      if (reached && !isOvertaken()) goBack();
      throw problem;
    });
    if (isOvertaken()) return;
    reached = { step, as: eyes.value };
    slider.value = step;
    slider.ariaValueText = `Step ${step + 1} of ${last + 1}`;
    counter.textContent = `Step ${step + 1} / ${last + 1} · event ${line.seq}`;
    stepButtons.forEach((element, index) => (element.ariaCurrent = index === step ? "step" : null));
    bringIntoView(list, list.children[step]);
    if (story !== shown) retell((shown = story));
    // The seat that stands out is the one that the step is about.
    table.show({ ...view, turn: line.event.data.seat }, view.you ?? ownSeat);
    spoken.textContent = stepButtons[step].textContent;
    table.tell(spoken.textContent, line.shift);
    const followed = seatChosen(hand, as) ?? ownSeat;
    for (const part of [study, share]) if (part) part.show(line.seq, as);
    if (chances) chances.show(line.seq, followed);
    if (losses) losses.show(followed);
    // Only once the scrubbing rests, as browsers limit how often the address may change.
    const here = game.link({ hand: hand.hand, at: line.seq, as });
    clearTimeout(resting);
    resting = setTimeout(() => amendLink(here, signal), 200);
  }

  function goBack() {
    stop();
    slider.value = step = reached.step;
    eyes.value = reached.as;
  }

  function jump(wanted) {
    stop();
    return go(wanted);
  }

  function start() {
    playButton.textContent = "Pause";
    playing = setInterval(() => (step + 1 < last ? go(step + 1) : jump(last)), STEP_MS);
    go(step === last ? 0 : step + 1);
  }

  function stop() {
    playButton.textContent = "Play";
    playing = clearInterval(playing);
  }

  function onKey(event) {
    const { key, target } = event;
    byKeyboard ||= key === "Tab";
    // A control that was only clicked does not keep the keys. One that was tabbed to does.
    const ownsKeys = key === " " ? "button, summary, select, [type=checkbox]" : "select";
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.matches(TYPED_IN) || (byKeyboard && target.matches(ownsKeys))) return;
    const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last }[key];
    if (wanted === undefined && key !== " ") return;
    event.preventDefault();
    if (!byKeyboard) target.blur();
    if (key !== " ") jump(wanted);
    else if (!event.repeat) playButton.click();
  }

  addEventListener("keydown", onKey, { signal });
  addEventListener("pointerdown", () => (byKeyboard = false), { signal });
  signal.addEventListener("abort", stop);
  await go(link.at ? stepAt(lines, Number(link.at)) : 0);
  requestAnimationFrame(() => bringIntoView(list, list.children[step]));
  if (!hand.revealed && !game.shared) reopenWhenRevealed(game, hand.hand, signal);

  const stepper = (sign, label, wanted) =>
    h("button", { "aria-label": label, title: label, onclick: () => jump(wanted()) }, sign);
  const transport = h(
    "section.panel.transport",
    { "aria-label": "Replay controls", "data-repeats": true },
    h(
      "div.row",
      stepper("«", "First step", () => 0),
      stepper("‹", "Step back", () => step - 1),
      playButton,
      stepper("›", "Step forward", () => step + 1),
      stepper("»", "Last step", () => last),
    ),
    h("div.row.scrub", slider, counter),
    labelled("Show", eyes),
    spoken,
  );
  // The same player is followed into another hand, whatever seat they have there.
  const toNeighbour = (label, number) => {
    if (!hands.some((one) => one.hand === number)) return null;
    const anchor = h("a.button", label);
    const aim = () => {
      const { player } = hand.seats.find(({ seat }) => String(seat) === eyes.value) ?? {};
      anchor.href = game.link({ hand: number, player });
    };
    eyes.addEventListener("change", aim);
    aim();
    return anchor;
  };
  const tools = h(
    "div.row.decisions",
    toNeighbour("Previous hand", hand.hand - 1),
    toNeighbour("Next hand", hand.hand + 1),
    hand.finished && copyTextButton(game, hand.hand, () => eyes.value),
  );
  const tabs = game.shared ? null : gameTabs(game, "Replay", hand.hand);
  const keys = h("p.quiet.keys", "Keys: ← and → step, Home and End jump, Space plays.");
  return h(
    "div",
    gameHeading(game, `${game.rules.name}, hand ${hand.hand}`, tabs),
    h(
      open ? "div.columns.studied" : "div.columns",
      h("div.stack", transport, table.element, chances.element, losses.element, share.element),
      h("div.stack", panel("History", list, tools, keys), study.element),
    ),
    !game.shared && panel("Hands and stacks", drawHands(game, hands, disputes, hand.hand)),
  );
}

// The address has the step, so the replay opens again where it was.
function reopenWhenRevealed(game, hand, signal) {
  async function onEvent({ type }) {
    if (!MAY_REVEAL.includes(type)) return;
    const { revealed } = await game.get(`/hands/${hand}`);
    if (revealed && !signal.aborted) revisit();
  }
  // A token that may follow the game no further can still read this hand.
  if (hasLeft(game)) return;
  follow(game.id, game.token, { after: game.view.seq, signal, onEvent }).catch(() => {});
}

// Other eyes than the token's own are allowed once the hand is `revealed` to it.
function viewpoints(game, hand, ownSeat) {
  const sight = (seat) => `What ${seatName(seat)} saw`;
  if (hand.revealed) {
    return [["all", "Every card"], ...hand.seats.map((seat) => [String(seat.seat), sight(seat)])];
  }
  const own = hand.seats.find(({ seat }) => seat === ownSeat);
  return [["", !own ? "What was public" : game.shared ? sight(own) : "What you saw"]];
}
