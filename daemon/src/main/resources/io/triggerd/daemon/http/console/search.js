// The search box. It finds labels written as name=value, or else part of a key, label or cloud id.

import { to } from "./address.js";
import { get } from "./api.js";
import { byId } from "./dom.js";

const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

const box = byId("query");

export function showSearch({ params }) {
  box.value = params.get("q") ?? "";
}

/** The filters that the text could mean, most exact first. "a=b c=d" may be two labels or one. */
function meanings(text) {
  const labels = text.split(/\s+(?=[^\s=]+=)/);
  const isLabel = (label) => /^[^=]+=/.test(label);
  return [
    labels.length > 1 && labels.every(isLabel) && labels.map((label) => ["label", label]),
    isLabel(text) && [["label", text]],
    [["q", text]],
  ].filter(Boolean);
}

/** The trigger itself if only one matches, and otherwise the list, which also reports a failure. */
async function addressOf(text) {
  for (const filters of text ? meanings(text) : []) {
    const page = await get("triggers", [...filters, ["limit", 2]]).catch(() => null);
    if (page?.triggers.length === 1 && !page.next_cursor) {
      return to(`/triggers/${page.triggers[0].id}`);
    }
    if (page?.triggers.length > 0) return to("/triggers", filters);
  }
  // No list holds an archived trigger, but its id still opens it.
  return ID.test(text) ? to(`/triggers/${text}`) : to("/triggers", { q: text });
}

byId("search").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = box.value.trim();
  const address = await addressOf(text);
  if (box.value.trim() === text) location.hash = address;
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("input, select, dialog")) {
    event.preventDefault();
    box.focus();
    box.select();
  }
});
