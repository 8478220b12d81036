// What is being looked at. All of it stands in the address, so any view can be linked to.

const among = (...choices) => ({ usual: choices[0], fits: (text) => choices.includes(text) });
const like = (pattern) => ({ usual: "", fits: (text) => pattern.test(text) });
const flag = among("", "on");
const star = like(/^-?\d{1,15}$/);
const day = {
  usual: "",
  fits: (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !isNaN(Date.parse(text)),
};

const FIELDS = {
  owner: like(/./),
  dimensions: among("3", "2"),
  map: among("tsne", "pca", "force"),
  colour: among("age", "kind", "status", "mode", "source", "region"),
  light: among("density", "importance", "use"),
  graph: flag,
  vector: flag,
  activity: flag,
  names: among("on", ""),
  list: flag,
  bare: flag,
  date: day,
  since: day,
  hide: like(/^[\w.,-]+$/),
  query: like(/^.{1,500}$/),
  answer: like(/^[\w-]+$/),
  // At most one of these three is chosen.
  star,
  region: star,
  bridge: like(/^-?\d{1,15},-?\d{1,15}$/),
  camera: like(/^(-?\d{1,6}(\.\d+)?,){5}-?\d{1,6}(\.\d+)?$/),
};

export const view = {};
const listeners = [];
let writing = 0;

export function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const [name, field] of Object.entries(FIELDS)) {
    view[name] = field.fits(given.get(name) ?? "\n") ? given.get(name) : field.usual;
  }
  return given;
}

/** It holds no pass. */
export function address() {
  const unusual = Object.entries(view).filter(([name, value]) => value !== FIELDS[name].usual);
  return `${location.origin}${location.pathname}#${new URLSearchParams(unusual)}`;
}

export function writeAddress() {
  clearTimeout(writing);
  history.replaceState(null, "", address());
}

export function set(changes) {
  for (const [name, value] of Object.entries(changes)) {
    view[name] = FIELDS[name].fits(String(value)) ? String(value) : FIELDS[name].usual;
  }
  // Browsers refuse an address that changes with every step of a slider.
  clearTimeout(writing);
  writing = setTimeout(writeAddress, 150);
  for (const listener of listeners) listener();
}

export const toggle = (name) => set({ [name]: view[name] ? "" : "on" });
export const choose = (changes = {}) => set({ star: "", region: "", bridge: "", ...changes });
export const onChange = (listener) => listeners.push(listener);
