// Follows a game's event stream, and resumes it after a lost connection.
// It uses fetch, since EventSource cannot send an Authorization header.

import { Problem, pause, send, throwUnreachable } from "./api.js";

const SILENCE_MS = 45_000; // longer than the server's heartbeats are apart
const LONGEST_WAIT_MS = 5000;

// Calls `onEvent` once for each event after `after`, and `onView` on connecting and after each
// change. It ends when `signal` aborts, and throws the Problem that trying again will not mend.
export async function follow(game, token, { after, signal, onEvent, onView, onLost }) {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      for await (const message of messages(`games/${game}/events`, token, after, signal)) {
        const data = JSON.parse(message.data);
        if (message.event === "problem") throw new Problem(data);
        failures = 0;
        after = message.id ?? after;
        if (message.event === "view") onView?.(data);
        else onEvent?.(data);
      }
    } catch (problem) {
      if (!problem.passing) throw problem;
    }
    if (signal.aborted) return;
    onLost?.();
    // At random, so that a restarted server is not met by all of its clients at once.
    await pause(Math.min(250 * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2));
  }
}

// The messages of one connection, each as its fields: `data`, and `event` or `id`.
async function* messages(path, token, after, signal) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    const response = await send(path, {
      token,
      headers: { Accept: "text/event-stream", "Last-Event-ID": after },
      signal: AbortSignal.any([signal, connection.signal]),
    });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = ""; ;) {
      const { done, value } = await reader.read().catch(throwUnreachable);
      if (done) return;
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      const blocks = (unread + value).split("\n\n");
      unread = blocks.pop();
      yield* blocks.map(fields).filter((message) => message.data);
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

// A heartbeat is a comment, which starts with a colon and so has no field.
function fields(block) {
  const found = block.split("\n").map((line) => line.match(/^(\w+): ?(.*)$/s));
  return Object.fromEntries(found.filter(Boolean).map(([, name, value]) => [name, value]));
}
