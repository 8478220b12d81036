// Builds elements. Strings only ever become text nodes, so remembered text is never markup.

export const byId = (id) => document.getElementById(id);

/** `tag` may carry classes, as in "p.quiet". Children that are null, false or "" are left out. */
export function el(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function button(tag, onclick, ...children) {
  return Object.assign(el(`button${tag}`, ...children), { type: "button", onclick });
}

export function swatch(colour, kind = "dot") {
  const element = el(`i.${kind}`);
  element.style.color = colour;
  return element;
}

export function counted(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

export const percent = (share) => `${Math.round(share * 100)}%`;
