// @ts-check
// Over HTTP/1.1 a browser opens six connections to a server, for all of its tabs together, and a
// stream holds one. So only the tabs used last may stream, which leaves room for every request.
// Tabs agree over a BroadcastChannel, since plain HTTP on a LAN has no Web Locks.

const SLOTS = 3;

/**
 * Takes part until `signal` aborts. The function that it gives returns null while this tab has no
 * slot, and otherwise a signal that aborts when the slot is lost.
 * @param {AbortSignal} signal
 * @returns {() => AbortSignal | null}
 */
export function shareSlots(signal) {
  const channel = new BroadcastChannel("sabacc:streams");
  const tab = Math.random();
  /** @type {Map<number, number>} When each other tab was last used. */
  const others = new Map();
  /** @type {AbortController | null} */
  let slot = null;
  let usedAt = 0;

  function decide() {
    const ahead = [...others].filter(([other, at]) => (at - usedAt || other - tab) > 0);
    if (ahead.length < SLOTS) {
      slot ??= new AbortController();
    } else {
      slot?.abort();
      slot = null;
    }
  }

  /** @param {number} at Zero withdraws this tab's claim. */
  function claim(at) {
    usedAt = at;
    channel.postMessage([tab, at]);
    decide();
  }

  channel.onmessage = ({ data: [other, at] }) => {
    if (at) others.set(other, at);
    else others.delete(other);
    decide();
  };
  for (const type of ["focus", "pointerdown", "pageshow"]) {
    addEventListener(type, () => claim(Date.now()), { signal });
  }
  addEventListener("pagehide", () => claim(0), { signal });
  signal.addEventListener("abort", () => {
    claim(0);
    channel.close();
  });
  claim(Date.now());
  return () => slot?.signal ?? null;
}
