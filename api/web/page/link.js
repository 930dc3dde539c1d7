// Links hold everything in the fragment, which a browser never sends to a server.

export const readLink = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function linkTo(parts) {
  const given = Object.entries(parts).filter(([, value]) => value !== null && value !== undefined);
  return `#${new URLSearchParams(given)}`;
}

// Shows the present link afresh.
export const revisit = () => dispatchEvent(new HashChangeEvent("hashchange"));
