// Links hold everything in the fragment, which a browser never sends to a server.

let opened; // the fragment of the screen on show

export function openLink() {
  opened = location.hash;
  return Object.fromEntries(new URLSearchParams(opened.slice(1)));
}

// Changes a screen's address in place, unless the visitor has moved on.
export function amendLink(link, signal) {
  // The address changes a moment before `hashchange` aborts the signal.
  if (signal.aborted || location.hash !== opened) return;
  history.replaceState(null, "", link);
  opened = location.hash;
}

export function linkTo(parts) {
  const given = Object.entries(parts).filter(([, value]) => value !== null && value !== undefined);
  return `#${new URLSearchParams(given)}`;
}

// Shows the present link afresh.
export const revisit = () => dispatchEvent(new HashChangeEvent("hashchange"));
