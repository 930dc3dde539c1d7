// Building elements. A string always becomes text, never markup.

// h("p.quiet", { title: "…", onclick }, ...children). The attributes may be left out.
export const h = builder("http://www.w3.org/1999/xhtml");
export const svg = builder("http://www.w3.org/2000/svg");

function builder(namespace) {
  return (selector, ...children) => {
    const [tag, ...classes] = selector.split(".");
    const element = document.createElementNS(namespace, tag);
    const attributes = children[0]?.constructor === Object ? children.shift() : {};
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
    }
    if (classes.length) element.classList.add(...classes);
    element.append(...children.flat(Infinity).filter(isShown));
    return element;
  };
}

const isShown = (value) => value !== null && value !== undefined && value !== false;

// Replaces the children, but keeps the keyboard's place: on the element with the same
// `data-key`, or else on the container.
export function redraw(container, ...children) {
  const focused = container.contains(document.activeElement) && document.activeElement;
  container.replaceChildren(...children.flat(Infinity).filter(isShown));
  if (!focused || focused.isConnected) return;
  const keyed = [...container.querySelectorAll("[data-key]")];
  const heir = keyed.find((element) => element.dataset.key === focused.dataset.key);
  if (!heir) container.tabIndex = -1;
  (heir ?? container).focus({ preventScroll: true });
}
