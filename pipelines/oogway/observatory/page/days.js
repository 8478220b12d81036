// The service counts minutes since 1970. The slider counts days, by the browser's own calendar.

const DAY = 86_400_000;
const LONG = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" });

export function dayOf(minute) {
  const at = new Date(minute * 60_000);
  return Math.floor((at.getTime() - at.getTimezoneOffset() * 60_000) / DAY);
}

export const today = () => dayOf(Date.now() / 60_000);
export const isoOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);
export const dayOfIso = (iso) => Date.parse(iso) / DAY;

/** The last minute of a day such as 2025-03-01. No day stands for now. */
export function endOf(iso) {
  return iso ? Math.floor(Date.parse(`${iso}T23:59`) / 60_000) : Infinity;
}

export function dated(minute) {
  return minute === null ? "an unknown date" : LONG.format(new Date(minute * 60_000));
}
