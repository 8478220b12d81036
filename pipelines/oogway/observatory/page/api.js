// Reads from the service. A link's pass is traded for a visit's, which stays in this browser.

const SIGNED_OUT =
  "This browser is not signed in. To sign it in, type /observatory in a chat and click the " +
  "link, or run `oogway observatory`.";
const COLUMNS = { f8: Float64Array, i4: Int32Array, i2: Int16Array, u1: Uint8Array };

let owner = "";
let pass = "";

class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

function kept(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    // Storage is switched off, so the visit lasts as long as the page.
    return value;
  }
}

/** Gives the owner. An address without a good pass opens only where a visit to that sky lasts. */
export async function enter(wanted, linkPass) {
  owner = wanted || kept("owner") || "";
  let refusal = new Refusal(SIGNED_OUT, 401);
  if (owner && linkPass) {
    try {
      kept(`visit ${owner}`, (pass = (await get("visit", {}, linkPass)).pass));
      return kept("owner", owner);
    } catch (error) {
      refusal = error;
    }
  }
  if (!(pass = kept(`visit ${owner}`))) throw refusal;
  return owner;
}

export async function get(route, parameters = {}, bearer = pass) {
  const query = new URLSearchParams({ owner });
  for (const [name, value] of Object.entries(parameters)) {
    for (const one of [value ?? []].flat()) query.append(name, one);
  }
  let response;
  try {
    const headers = { Authorization: `Bearer ${encodeURIComponent(bearer)}` };
    response = await fetch(`observatory/${route}?${query}`, { headers });
  } catch {
    throw new Refusal("Oogway does not answer. Start it again, and the sky comes back.", 0);
  }
  const body = await response.json().catch(() => null);
  if (!response.ok || !body) {
    throw new Refusal(body?.detail ?? `The service answered ${response.status}.`, response.status);
  }
  return body;
}

export function unpack(columns) {
  const unpacked = {};
  for (const [name, { type, base64 }] of Object.entries(columns)) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    unpacked[name] = new COLUMNS[type](bytes.buffer);
  }
  // They come as steps from one to the next.
  for (let i = 1; i < unpacked.number.length; i++) unpacked.number[i] += unpacked.number[i - 1];
  return unpacked;
}
