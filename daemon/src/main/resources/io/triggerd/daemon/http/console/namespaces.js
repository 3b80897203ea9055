// The admin's view of every namespace, and of the problems in all of them.

import { to } from "./address.js";
import { get } from "./api.js";
import { card, link, numberColumn, table, title, warningColumn } from "./parts.js";
import { problemList } from "./trouble.js";

const within = (path, params) => (row) => to(path, { ...params, namespace: row.name });

const COLUMNS = [
  { title: "Namespace", cell: ({ name }) => link(name, "/", { namespace: name }) },
  numberColumn("Waiting", "waiting"),
  warningColumn("With a problem", "problems", within("/triggers", { problem: "any" })),
  numberColumn("Ended with error", "errors"),
  numberColumn("Backlog", "backlog"),
  warningColumn("Failing events", "failing", within("/queues")),
  warningColumn("Dead events", "dead", within("/queues")),
  numberColumn("Tokens", "tokens"),
];

const troubleIn = ({ problems, failing, dead }) => problems + failing + dead;

export function namespacesPage() {
  return async () => {
    const [{ namespaces }, problems] = await Promise.all([
      get("namespaces"),
      problemList({ all: true }),
    ]);
    const rows = namespaces.toSorted((a, b) => troubleIn(b) - troubleIn(a));
    return [
      title("Namespaces"),
      problems,
      card(
        "Most trouble first",
        null,
        table(COLUMNS, rows, ({ name }) => name),
      ),
    ];
  };
}
