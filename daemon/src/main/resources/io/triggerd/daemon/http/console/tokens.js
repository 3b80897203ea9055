// The admin's list of tokens, and the dialogs that create, edit and revoke one.

import { here } from "./address.js";
import { get, post } from "./api.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { counted, relative, secondsUntil } from "./format.js";
import { actions, badge, button, card, facts, link, quiet, table, title } from "./parts.js";

const LEVELS = {
  read: "read: see triggers and events",
  wait: "wait: also register and cancel waits",
  change: "change: also start and stop jobs",
};

const LIFETIMES = {
  ...Object.fromEntries([1, 7, 30, 90, 365].map((n) => [`${n}d`, `In ${counted(n, "day")}`])),
  never: "Never",
};

/** An expiry nearer than this stands out. */
const SOON_SECONDS = 7 * 86_400;

const COLUMNS = [
  {
    title: "Token",
    cell: ({ name, level }) => [h("b", {}, name), h("small", {}, `level ${level}`)],
  },
  { title: "Namespace", cell: ({ namespace }) => link(namespace, "/", { namespace }) },
  { title: "Allows", class: "wide", cell: allows },
  { title: "Expires", class: "number", cell: expiry },
  {
    class: "controls",
    cell: (token) =>
      actions(
        button("Edit…", () => edit(token)),
        button("Revoke…", () => revoke(token)),
      ),
  },
];

export function tokensPage() {
  return async () => {
    const { tokens } = await get("tokens");
    const whenEmpty = "Only the admin token exists. Give each team or scheduler one of its own.";
    return [
      title("Tokens", actions(button("New token…", create))),
      card(
        "All namespaces",
        null,
        table(COLUMNS, tokens, ({ name }) => name, whenEmpty),
      ),
    ];
  };
}

function allows({ types, connections, assumes, metrics }) {
  return facts({
    Types: types ? types.join(", ") || "none" : "all",
    Connections: connections.join(", ") || "none",
    Assumes: assumes.join(", "),
    Metrics: metrics && "yes",
  });
}

function expiry({ expires_at: end }) {
  if (!end) return quiet("never");
  if (secondsUntil(end) <= 0) return [badge("expired", "failure"), h("small", {}, relative(end))];
  return h("span", { class: secondsUntil(end) < SOON_SECONDS && "trouble" }, relative(end));
}

function create() {
  const text = (attributes) => h("input", { required: "", autocomplete: "off", ...attributes });
  ask({
    title: "New token",
    content: [
      h(
        "div",
        { class: "halves" },
        field("Name", text({ name: "name", autofocus: "" })),
        field("Namespace", text({ name: "namespace", value: here().namespace })),
      ),
      field("Level", select("level", LEVELS)),
      field("Expires", select("expiry", LIFETIMES, "90d")),
      listFields({ types: null, connections: [], assumes: [] }),
      checkbox("metrics", "May read the metrics of all namespaces", false),
    ],
    confirm: "Create",
    async send(fields) {
      const { secret } = await post("tokens", {
        name: fields.name.value.trim(),
        namespace: fields.namespace.value.trim(),
        level: fields.level.value,
        metrics: fields.metrics.checked,
        ...editable(fields),
      });
      return [
        h("p", {}, "Copy it now. It is not shown again."),
        h("pre", { class: "secret" }, secret),
      ];
    },
  });
}

function edit(token) {
  ask({
    title: `Edit ${token.name}`,
    content: [
      field("Expires", select("expiry", { "": "As now", ...LIFETIMES })),
      listFields(token),
    ],
    confirm: "Save",
    async send(fields) {
      await post(`${pathOf(token)}/edit`, editable(fields));
    },
  });
}

function revoke(token) {
  const { name, namespace } = token;
  const triggers = link("Its triggers", "/triggers", { registered_by: name, namespace });
  ask({
    title: `Revoke ${name}?`,
    content: h("p", {}, "It stops working at once, for good. ", triggers, " go on."),
    confirm: "Revoke",
    danger: true,
    async send() {
      await post(`${pathOf(token)}/revoke`);
    },
  });
}

const pathOf = ({ name }) => `tokens/${encodeURIComponent(name)}`;

function listFields({ types, connections, assumes }) {
  const list = (text, name, values, placeholder) =>
    field(
      [text, quiet(", one per line")],
      h("textarea", { name, placeholder, rows: 2, spellcheck: "false" }, values.join("\n")),
    );
  return [
    list("Connections", "connections", connections),
    list("Accounts or roles to assume", "assumes", assumes),
    checkbox("all_types", "May register every type", types === null),
    list("Types", "types", types ?? [], "glue.*"),
  ];
}

/** What both dialogs set. An undefined value is left out of the request. */
function editable({ connections, assumes, types, all_types, expiry }) {
  const lines = ({ value }) =>
    value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  return {
    connections: lines(connections),
    assumes: lines(assumes),
    types: all_types.checked ? null : lines(types),
    expires_in: expiry.value === "never" ? null : expiry.value || undefined,
  };
}

const field = (text, control) => h("label", { class: "field" }, h("span", {}, text), control);

function select(name, choices, chosen) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen && "" }, text);
  return h("select", { name }, Object.entries(choices).map(option));
}

const checkbox = (name, text, checked) =>
  h(
    "label",
    { class: "choice" },
    h("input", { type: "checkbox", name, checked: checked && "" }),
    text,
  );
