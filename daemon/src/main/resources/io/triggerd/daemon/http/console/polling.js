// How the daemon polls: its nodes, the reads that triggers share, and the vendors' quotas.

import { ApiError, get } from "./api.js";
import { h } from "./dom.js";
import { count, span } from "./format.js";
import { card, facts, numberColumn, quiet, table, title } from "./parts.js";

/** The most scopes, and the most quotas, that the API lists. */
const MAX_LISTED = 20;

export function pollingPage({ session }) {
  if (!session.admin) throw new ApiError(403, "Only the admin token may see how the daemon polls");
  return async () => {
    const overview = await get("overview");
    const whose = (rows, order) =>
      `This node, all namespaces${rows.length < MAX_LISTED ? "" : `; only the ${MAX_LISTED} ${order}`}`;
    return [
      title("Polling"),
      h(
        "div",
        { class: "pair" },
        card("Nodes", "Alive now", nodes(overview.nodes)),
        card(
          "Lag",
          "This node, worst of the last few minutes",
          facts({ Polls: span(overview.lag.poll), "Event loop": span(overview.lag.loop) }),
        ),
      ),
      card("Quotas", whose(overview.buckets, "fullest"), buckets(overview.buckets)),
      card("Scopes", whose(overview.scopes, "largest"), scopes(overview.scopes)),
    ];
  };
}

function scopes(rows) {
  const columns = [
    { title: "Reads", cell: reads },
    numberColumn("Triggers", "triggers"),
    numberColumn("Resources", "resources"),
    numberColumn("Calls made", "requests"),
    { title: "Calls saved by sharing", class: "number", cell: saved },
    numberColumn("Throttles so far", "throttles"),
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
    numberColumn("Calls queued", "waiting"),
    numberColumn("Throttles so far", "throttles"),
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

function nodes(rows) {
  const columns = [
    { title: "Node", cell: (node) => [node.id, node.self && quiet(" (this node)")] },
    { title: "State", cell: (node) => (node.leaving ? "leaving" : "running") },
    numberColumn("Shards", "shards"),
  ];
  return table(columns, rows, (node) => node.id, "No node is alive.");
}
