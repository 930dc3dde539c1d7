// Follows a game's event stream, and resumes it after a lost connection.
// It uses fetch, since EventSource cannot send an Authorization header.

import { Problem, get, pause, send, throwUnreachable } from "./api.js";
import { heard } from "./connection.js";
import { shareSlots } from "./stream-slots.js";

// How long a stream may be silent before it is tested. The longest is above the usual heartbeat.
const [SHORTEST_SILENCE_MS, LONGEST_SILENCE_MS] = [2000, 15_000];
const SHARE_OF_A_CLOCK = 1 / 8;
const CONNECTIONS = 6; // that a browser keeps to one server
const LONGEST_WAIT_MS = 5000;
const POLL_MS = 1500;

// Calls `onEvent` once for each event after `after`, and `onView` on connecting and after each
// change. It ends when `signal` aborts, and throws the Problem that trying again will not mend.
// With `labels`, a view's legal actions have theirs. With `turnSeconds`, a connection that dies in
// silence is noticed early in a turn of that length.
export async function follow(game, token, settings) {
  const { labels, turnSeconds, signal, onEvent, onView, onLost } = settings;
  let { after } = settings;
  const share = (turnSeconds ?? Infinity) * 1000 * SHARE_OF_A_CLOCK;
  const silence = Math.max(SHORTEST_SILENCE_MS, Math.min(share, LONGEST_SILENCE_MS));
  const query = labels ? "?include=text" : "";
  if (signal.aborted) return;
  const currentSlot = shareSlots(signal);
  for (let failures = 0; !signal.aborted; failures++) {
    const slot = currentSlot();
    const source = slot
      ? streamed(game, query, token, after, silence, AbortSignal.any([signal, slot]))
      : polled(game, query, token, after, () => signal.aborted || currentSlot());
    try {
      for await (const { data, ...message } of source) {
        if (signal.aborted) return;
        if (message.event === "problem") throw new Problem(data);
        failures = 0;
        after = message.id ?? after;
        if (message.event === "view") onView?.(data);
        else if (!message.event) onEvent?.(data);
      }
      if (!slot) continue;
    } catch (problem) {
      // The database was restored to an earlier time, so what the page shows is no longer so.
      if (problem.code === "cursor_expired") return location.reload();
      if (!problem.passing) throw problem;
    }
    if (signal.aborted) return;
    if (slot?.aborted) continue;
    onLost?.();
    // At random, so that a restarted server is not met by all of its clients at once.
    await pause(Math.min(250 * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2));
  }
}

// The same messages as a stream's, for a tab that has no slot for one.
async function* polled(game, query, token, after, isOver) {
  for (let first = true; !isOver(); first = false) {
    const { events, next } = await get(`games/${game}/events?after=${after}`, token);
    yield* events.map((data) => ({ id: data.seq, data }));
    after = events.at(-1)?.seq ?? after;
    if (next !== null) continue;
    if (first || events.length) {
      yield { event: "view", data: await get(`games/${game}${query}`, token) };
    }
    await pause(POLL_MS);
  }
}

// The messages of one connection, each as its fields: `data`, and `event` or `id`.
async function* streamed(game, query, token, after, silence, signal) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  let watchdog;
  let isDead = false;
  function watch() {
    clearTimeout(watchdog);
    const timer = setTimeout(async () => {
      const isQuiet = await nothingSince(game, token, after, silence);
      if (timer !== watchdog || connection.signal.aborted) return; // the stream has spoken
      isDead = !isQuiet;
      if (isDead) hangUp();
      else watch();
    }, silence);
    watchdog = timer;
  }
  watch();
  try {
    const response = await send(`games/${game}/events${query}`, {
      token,
      headers: { Accept: "text/event-stream", "Last-Event-ID": after },
      signal: AbortSignal.any([signal, connection.signal]),
    });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = ""; ;) {
      const { done, value } = await reader.read().catch(throwUnreachable);
      if (done) return;
      heard();
      watch();
      const blocks = (unread + value).split("\n\n");
      unread = blocks.pop();
      for (const message of blocks.map(fields)) {
        after = message.id ?? after;
        if (message.data) yield { ...message, data: JSON.parse(message.data) };
      }
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
    if (isDead) await dropDeadConnections(game, token, after);
  }
}

// The browser's idle connections have likely died with the stream, and each would swallow a later
// request. So all are used at once, and those that do not answer are closed.
const dropDeadConnections = (game, token, after) =>
  Promise.all(Array.from({ length: CONNECTIONS }, () => nothingSince(game, token, after, 1000)));

// Whether the server answers in time that there is no later event, which would explain a silence.
async function nothingSince(game, token, after, ms) {
  const request = { token, cache: "no-store", signal: AbortSignal.timeout(ms) };
  return send(`games/${game}/events?after=${after}&limit=1`, request)
    .then((response) => response.json())
    .then(({ events }) => events.length === 0)
    .catch(() => false);
}

// A heartbeat is a comment, which starts with a colon and so has no field.
function fields(block) {
  const found = block.split("\n").map((line) => line.match(/^(\w+): ?(.*)$/s));
  return Object.fromEntries(found.filter(Boolean).map(([, name, value]) => [name, value]));
}
