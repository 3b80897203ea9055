// The first page: counts, lag, quotas, queues and nodes.

import { to } from "./address.js";
import { get } from "./api.js";
import { h } from "./dom.js";
import { count, relative, span } from "./format.js";
import { card, OUTCOMES, quiet, table, triggerTable } from "./parts.js";

const NEWEST = [
  ["state", "waiting"],
  ["limit", 5],
];

/** A poll that begins later than this is worth a second look. */
const LATE_SECONDS = 5;

export function overviewPage() {
  return async () => {
    const [overview, newest] = await Promise.all([get("overview"), get("triggers", NEWEST)]);
    const all = h("a", { href: to("/triggers", { state: "waiting" }) }, "All waiting");
    return [
      h("h1", {}, "Overview"),
      tiles(overview),
      card("Newest waiting", all, triggerTable(newest.triggers, "Nothing is waiting.")),
      overview.scopes && card("Scopes", "This node, all namespaces", scopes(overview.scopes)),
      overview.buckets && card("Quotas", "This node, all namespaces", buckets(overview.buckets)),
      h(
        "div",
        { class: "pair" },
        card("Queues", "All nodes, longest wait first", queues(overview.queues)),
        overview.nodes && card("Nodes", "Alive now", nodes(overview.nodes)),
      ),
    ];
  };
}

function tiles({ triggers, outcomes, backlog, lag }) {
  const link = (filter, ...text) => h("a", { href: to("/triggers", filter) }, text);
  return h(
    "div",
    { class: "tiles" },
    tile(
      "Waiting",
      "All nodes",
      link({ state: "waiting" }, count(triggers.waiting)),
      link({ state: "stopping" }, `${count(triggers.stopping)} stopping`),
    ),
    tile(
      "Fired",
      "All nodes, not yet pruned",
      link({ state: "fired" }, count(triggers.fired)),
      OUTCOMES.map((outcome) =>
        link(
          { outcome },
          h("i", { class: `dot ${outcome}` }),
          `${count(outcomes[outcome])} ${outcome}`,
        ),
      ),
    ),
    tile(
      "Backlog",
      "All nodes",
      count(backlog),
      backlog === 1 ? "unacknowledged event" : "unacknowledged events",
    ),
    tile(
      "Poll lag",
      "This node",
      h("span", { class: lag.poll > LATE_SECONDS && "trouble" }, span(lag.poll)),
      `recent worst; event loop ${span(lag.loop)}`,
    ),
  );
}

const tile = (title, whose, figure, detail) =>
  card(title, whose, h("p", { class: "figure" }, figure), h("p", { class: "detail" }, detail));

const number = (title, field) => ({ title, class: "number", cell: (row) => count(row[field]) });

const alarm = (title, field) => ({
  title,
  class: "number",
  cell: (row) => h("span", { class: row[field] > 0 && "trouble" }, count(row[field])),
});

function scopes(rows) {
  const columns = [
    { title: "Reads", cell: reads },
    number("Triggers", "triggers"),
    number("Resources", "resources"),
    number("Calls made", "requests"),
    { title: "Calls saved by sharing", class: "number", cell: saved },
    alarm("Throttles", "throttles"),
  ];
  return table(columns, byName(rows), (scope) => scope.name, "This node is reading nothing.");
}

/** A scope's name leaves out its identity, so those that share one are added up. */
function byName(scopes) {
  const totals = new Map();
  for (const scope of scopes) {
    const total = totals.get(scope.name) ?? { name: scope.name, scopes: 0 };
    total.scopes++;
    for (const field of ["triggers", "resources", "requests", "observations", "throttles"]) {
      total[field] = (total[field] ?? 0) + scope[field];
    }
    totals.set(scope.name, total);
  }
  return [...totals.values()].sort((a, b) => b.triggers - a.triggers);
}

const reads = ({ name, scopes }) => [
  name,
  scopes > 1 &&
    h("small", {}, `${scopes} scopes that share no reads, such as different identities`),
];

function saved({ observations, requests }) {
  if (observations <= requests) return "0";
  const calls = observations - requests;
  return [count(calls), quiet(` (${Math.floor((100 * calls) / observations)}%)`)];
}

function buckets(rows) {
  const columns = [
    { title: "Quota", cell: (bucket) => bucket.quota },
    { title: "Counted against", cell: (bucket) => bucket.holder },
    { title: "Calls a minute, of this node's share", class: "use", cell: use },
    number("Calls queued", "waiting"),
    alarm("Throttles", "throttles"),
  ];
  const keyOf = (bucket) => `${bucket.quota} ${bucket.holder}`;
  return table(columns, rows, keyOf, "This node has used no quota lately.");
}

function use({ used_per_minute: used, limit_per_minute: limit, paused }) {
  return [
    h("progress", { value: used, max: limit, "aria-hidden": "true" }),
    `${count(used)} of ${count(limit)}`,
    paused && h("span", { class: "trouble" }, " paused"),
  ];
}

function queues(rows) {
  const columns = [
    {
      title: "Queue",
      cell: ({ name, webhook }) => [
        h("a", { href: to("/triggers", { queue: name }) }, name),
        webhook?.last_error && h("small", { class: "trouble" }, `Webhook: ${webhook.last_error}`),
      ],
    },
    number("Backlog", "backlog"),
    {
      title: "Oldest event",
      class: "number",
      cell: (queue) => queue.oldest_fired_at && relative(queue.oldest_fired_at),
    },
  ];
  return table(columns, rows, (queue) => queue.name, "Every event has been acknowledged.");
}

function nodes(rows) {
  const columns = [
    { title: "Node", cell: (node) => [node.id, node.self && quiet(" (this node)")] },
    { title: "State", cell: (node) => (node.leaving ? "leaving" : "running") },
    number("Shards", "shards"),
  ];
  return table(columns, rows, (node) => node.id, "No node holds a lease.");
}
