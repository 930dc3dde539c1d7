// @ts-check
// Tells the page how the server is answering, by the events "slow" and "answered".

const SLOW_MS = 2500;

export const connection = new EventTarget();
let overdue = 0;

/** Notes that something came from the server. */
export function heard() {
  if (overdue === 0) connection.dispatchEvent(new Event("answered"));
}

/**
 * Waits for a request, and announces "slow" if it takes long.
 * @template T
 * @param {Promise<T>} request
 */
export async function watched(request) {
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    overdue++;
    connection.dispatchEvent(new Event("slow"));
  }, SLOW_MS);
  const reply = await request.finally(() => {
    clearTimeout(timer);
    if (late) overdue--;
  });
  heard();
  return reply;
}
