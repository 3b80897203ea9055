// Pages of a long list. The API's cursors only lead forward, so the address keeps each one that led
// to this page, and the previous page is the same address without the last.

import { to } from "./address.js";
import { h } from "./dom.js";
import { count } from "./format.js";
import { quiet } from "./parts.js";

export const PAGE_SIZE = 50;

/** The query for the page that `params` name. `cursorName` is the API's name for the cursor. */
export function pageQuery(params, cursorName) {
  const cursor = params.getAll("after").at(-1);
  return [["limit", PAGE_SIZE], ...(cursor ? [[cursorName, cursor]] : [])];
}

/** `next` is the cursor of the following page, if there is one. */
export function pager(path, params, next) {
  const trail = params.getAll("after");
  if (trail.length === 0 && !next) return null;
  const others = [...params].filter(([name]) => name !== "after");
  const step = (text, cursors) => {
    const href = to(path, [...others, ...cursors.map((cursor) => ["after", cursor])]);
    return h("a", { class: "button", href, "data-key": text }, text);
  };
  return h(
    "nav",
    { class: "actions", "aria-label": "Paging" },
    quiet(`Page ${count(trail.length + 1)}`),
    trail.length > 1 && step("First", []),
    trail.length > 0 && step("Previous", trail.slice(0, -1)),
    next && step("Next", [...trail, next]),
  );
}
