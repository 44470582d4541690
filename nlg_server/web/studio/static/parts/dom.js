// Builds elements. A string only ever becomes a text node, so nothing is read as markup.

/** `h("p.note", {title: "…", onclick}, "text", child, [more])`. Null and false are left out. */
export const h = (spec, ...rest) => build((tag) => document.createElement(tag), spec, rest);

export const svg = (spec, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), spec, rest);

export function fill(element, ...children) {
  const present = (child) => child !== null && child !== undefined && child !== false;
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

/** As `fill`, but the keyboard's place passes to the new element with the same `data-key`. */
export function refill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(element, children);
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

function build(create, spec, rest) {
  const [tag, ...classes] = spec.split(".");
  const element = create(tag);
  if (classes.length) element.classList.add(...classes);
  const { value, ...attributes } = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, setting] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), setting);
    else if (name.startsWith("aria-") && setting != null) element.setAttribute(name, setting);
    else if (setting === true) element.setAttribute(name, "");
    else if (setting !== false && setting != null) element.setAttribute(name, setting);
  }
  fill(element, rest);
  if (value !== undefined) element.value = value;
  return element;
}
