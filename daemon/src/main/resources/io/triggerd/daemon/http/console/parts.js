// The pieces that several pages share.

import { to } from "./address.js";
import { h } from "./dom.js";
import { count, relative } from "./format.js";

export const OUTCOMES = ["success", "failure", "error", "timeout", "cancelled"];

export const link = (text, path, params) => h("a", { href: to(path, params) }, text);

export const button = (text, onclick) =>
  h("button", { type: "button", "data-key": text, onclick }, text);

export const actions = (...buttons) => h("div", { class: "actions" }, buttons);

export const badge = (text, tone = text) => h("span", { class: `badge ${tone}` }, text);

export const quiet = (...text) => h("span", { class: "quiet" }, text);

export const empty = (...text) => h("p", { class: "empty" }, text);

export const title = (text, ...beside) => h("div", { class: "title" }, h("h1", {}, text), beside);

/** `aside` says whose numbers these are, or leads to more. */
export function card(title, aside, ...content) {
  const beside = aside && h("div", { class: "aside" }, aside);
  const heading = h("div", { class: "heading" }, h("h2", {}, title), beside);
  return h("section", { class: "card", "data-key": title }, heading, content);
}

/** A card that states one finding, in the colour of `tone`. */
export const callout = (tone, headline, ...more) =>
  h("section", { class: `card callout ${tone}` }, h("h2", {}, headline), more);

/** Names and values. Those with no value are left out. */
export function facts(values) {
  const known = Object.entries(values).filter(([, value]) => value);
  const row = ([name, value]) =>
    h("div", { "data-key": name }, h("dt", {}, name), h("dd", {}, value));
  return h("dl", {}, known.map(row));
}

/** Each column is `{ title, cell(row), class }`. On a phone each cell shows its own title. */
export function table(columns, rows, keyOf, whenEmpty) {
  if (rows.length === 0) return empty(whenEmpty);
  const head = columns.map((column) => h("th", { class: column.class }, column.title));
  const cell = (column, row) =>
    h("td", { class: column.class, "data-title": column.title }, column.cell(row));
  const body = rows.map((row) =>
    h(
      "tr",
      { "data-key": keyOf(row) },
      columns.map((column) => cell(column, row)),
    ),
  );
  return h(
    "div",
    { class: "scroller" },
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}

export const numberColumn = (title, field) => ({
  title,
  class: "number",
  cell: (row) => count(row[field]),
});

/** A count of what is wrong now. Unless it is 0, it stands out and leads to `address(row)`. */
export const warningColumn = (title, field, address) => ({
  title,
  class: "number",
  cell: (row) =>
    row[field] > 0 ? h("a", { class: "trouble", href: address(row) }, count(row[field])) : quiet(0),
});

/** What a person would call the trigger. Airflow's keys are made of ids, so its labels name it. */
export function nameOf({ labels = {}, key, job, id }) {
  const { dag_id: dag, task_id: task, map_index: index } = labels;
  if (dag && task) return `${dag} › ${task}${index >= 0 ? ` [${index}]` : ""}`;
  return key ?? job ?? id;
}

/** The type, and the job unless that is already the trigger's name. */
function subtitleOf(trigger) {
  const job = trigger.job !== nameOf(trigger) && trigger.job;
  return [job, trigger.type].filter(Boolean).join(" · ");
}

/** Names the trigger that a dialog is about. */
export const subjectOf = (trigger) =>
  h("p", { class: "subject" }, h("b", {}, nameOf(trigger)), h("small", {}, subtitleOf(trigger)));

export function statusOf({ event, state, observed }) {
  if (event) return badge(event.outcome);
  if (observed.problem && state === "waiting") return problemBadge(observed.problem);
  return badge(state);
}

export const problemBadge = ({ kind }) => badge(kind.replace("_", " "), "problem");

const TRIGGER_COLUMNS = [
  { title: "State", class: "status", cell: statusOf },
  {
    title: "Trigger",
    class: "name",
    cell: (trigger) => [
      link(nameOf(trigger), `/triggers/${trigger.id}`),
      h("small", {}, subtitleOf(trigger)),
    ],
  },
  { title: "Why", class: "why", cell: why },
  { title: "Registered", class: "number age", cell: (trigger) => relative(trigger.created_at) },
];

export const triggerTable = (triggers, whenEmpty) =>
  table(TRIGGER_COLUMNS, triggers, (trigger) => trigger.id, whenEmpty);

function why({ event, observed, retried_as }) {
  if (event) return h("p", {}, retried_as && h("b", {}, "Retried. "), event.message);
  if (observed.problem) return h("p", { class: "trouble" }, observed.problem.message);
  const seen = [observed.state, observed.note].filter(Boolean).join(": ");
  return h("p", {}, seen || quiet("Nothing observed yet"));
}
