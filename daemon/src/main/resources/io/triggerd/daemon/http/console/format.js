// Numbers and times as people read them.

import { h } from "./dom.js";

const UNITS = [
  ["d", 86_400],
  ["h", 3_600],
  ["m", 60],
  ["s", 1],
];

let skewMillis = 0;

/** Ages are counted by the daemon's clock, since the browser's may be wrong. */
export function setClock(now) {
  skewMillis = Date.parse(now) - Date.now();
}

export const count = (number) => number.toLocaleString("en");

/** "1 trigger", or "1,200 triggers". */
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const sum = (items, numberOf) => items.reduce((total, item) => total + numberOf(item), 0);

/** Negative for the past. */
export const secondsUntil = (instant) =>
  Math.round((Date.parse(instant) - Date.now() - skewMillis) / 1000);

/** The two largest units: "2h 5m". */
export function span(seconds) {
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  if (first < 0) return `${Math.round(seconds * 1000)} ms`;
  const [[unit, size], next] = UNITS.slice(first);
  const rest = next ? Math.floor((seconds % size) / next[1]) : 0;
  return `${Math.floor(seconds / size)}${unit}${rest ? ` ${rest}${next[0]}` : ""}`;
}

/** "5m ago" or "in 20s", with the exact time as its tooltip. */
export function relative(instant) {
  const seconds = secondsUntil(instant);
  if (seconds === 0) return time(instant, "now");
  return time(instant, seconds > 0 ? `in ${span(seconds)}` : `${span(-seconds)} ago`);
}

/** In UTC, like the daemon's logs. */
export const exact = (instant) => time(instant, instant.slice(0, 19).replace("T", " "));

/** "14:05", in UTC. */
export const minute = (instant) => instant.slice(11, 16);

const time = (instant, text) => h("time", { datetime: instant, title: instant }, text);
