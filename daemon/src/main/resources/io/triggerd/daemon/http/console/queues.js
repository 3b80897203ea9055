// The queues, and each one's unacknowledged events, with redelivery of those that are stuck.

import { to } from "./address.js";
import { get, post } from "./api.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { count, counted, relative } from "./format.js";
import { pageQuery, pager } from "./paging.js";
import {
  actions,
  badge,
  button,
  card,
  link,
  numberColumn,
  quiet,
  table,
  title,
  warningColumn,
} from "./parts.js";
import { entries, isStuck, webhookEntry } from "./trouble.js";

/** The states of an event, and their colours. */
const TONES = { ready: "waiting", leased: "stopping", failing: "problem", dead: "failure" };

export function queuesPage() {
  return async () => {
    const { queues } = await get("queues");
    const stuckFirst = queues.toSorted((a, b) => isStuck(b) - isStuck(a));
    return [title("Queues"), card("With a backlog or a webhook", null, queueTable(stuckFirst))];
  };
}

export function queueTable(queues) {
  const inState = (state) => (queue) => to(`/queues/${queue.name}`, { state });
  const columns = [
    {
      title: "Queue",
      cell: ({ name, webhook }) => [link(name, `/queues/${name}`), webhook && quiet(" · webhook")],
    },
    numberColumn("Backlog", "backlog"),
    warningColumn("Failing", "failing", inState("failing")),
    warningColumn("Dead", "dead", inState("dead")),
    {
      title: "Oldest event",
      class: "number",
      cell: (queue) => queue.oldest_fired_at && relative(queue.oldest_fired_at),
    },
  ];
  return table(columns, queues, (queue) => queue.name, "Every event has been acknowledged.");
}

export function queuePage({ id: name, params, session }) {
  const path = `/queues/${name}`;
  const state = params.get("state");
  const query = [...(state ? [["state", state]] : []), ...pageQuery(params, "after")];
  return async () => {
    const [{ queues }, { events, more }] = await Promise.all([
      get("queues"),
      get(`queues/${name}/backlog`, query),
    ]);
    const queue = queues.find((other) => other.name === name);
    const stuck = queue && isStuck(queue) && queue;
    return [
      title(
        name,
        quiet(counted(queue?.backlog ?? 0, "unacknowledged event")),
        actions(
          link("Its triggers", "/triggers", { queue: name }),
          stuck && session.mayAct && button("Redeliver all…", () => redeliverAll(stuck)),
        ),
      ),
      stuck && entries("Wrong now", webhookEntry(stuck, { withLink: false })),
      card("Oldest first", stateTabs(path, state), eventTable(name, events, state, session)),
      pager(path, params, more && events.at(-1).seq),
    ];
  };
}

function stateTabs(path, chosen) {
  const tab = (state) =>
    h(
      "a",
      { href: to(path, { state }), "aria-current": state === chosen && "page" },
      state ?? "all",
    );
  return h("nav", { class: "tabs", "aria-label": "State" }, [null, ...Object.keys(TONES)].map(tab));
}

function eventTable(queue, events, state, session) {
  const controls = (event) =>
    session.mayAct &&
    (event.state === "failing" || event.state === "dead") &&
    actions(
      button("Redeliver…", () => redeliver(queue, event)),
      event.state === "dead" && button("Discard…", () => discard(queue, event)),
    );
  const columns = [
    { title: "State", class: "status", cell: (event) => badge(event.state, TONES[event.state]) },
    {
      title: "Event",
      class: "name",
      cell: (event) => [
        link(event.key ?? event.trigger_id, `/triggers/${event.trigger_id}`),
        h("small", {}, `${event.outcome}: ${event.message}`),
      ],
    },
    { title: "Delivery", class: "why", cell: delivery },
    { title: "Fired", class: "number age", cell: (event) => relative(event.fired_at) },
    { class: "controls", cell: controls },
  ];
  const whenEmpty = state ? `No event is ${state}.` : "This queue has no unacknowledged events.";
  return table(columns, events, (event) => event.seq, whenEmpty);
}

function delivery({ state, hidden_until: until, attempts, last_error }) {
  if (state === "ready") return quiet("Waits to be read");
  if (state === "leased") return quiet("A reader holds it. The lease ends ", relative(until));
  const next = state === "failing" && ["; the next is ", until ? relative(until) : "now"];
  return [h("p", {}, last_error), h("small", {}, counted(attempts, "failed attempt"), next)];
}

const nameEvent = (event) =>
  h("p", { class: "subject" }, h("b", {}, event.key ?? event.trigger_id));

function redeliver(queue, event) {
  ask({
    title: "Redeliver this event?",
    content: [nameEvent(event), h("p", {}, "It will be sent to the webhook again now.")],
    confirm: "Redeliver",
    async send() {
      await post(`queues/${queue}/redeliver`, { seqs: [event.seq] });
    },
  });
}

function redeliverAll({ name, failing, dead }) {
  const total = counted(failing + dead, "event");
  const effect = `The ${count(dead)} dead and ${count(failing)} failing events of ${name} will be sent to its webhook again now.`;
  ask({
    title: `Redeliver ${total}?`,
    content: h("p", {}, effect),
    confirm: `Redeliver ${total}`,
    async send() {
      await post(`queues/${name}/redeliver`);
    },
  });
}

function discard(queue, event) {
  const effect = "It will be acknowledged, so the webhook will never get it.";
  ask({
    title: "Discard this event?",
    content: [nameEvent(event), h("p", {}, effect)],
    confirm: "Discard",
    danger: true,
    async send() {
      await post(`queues/${queue}/ack`, { seqs: [event.seq] });
    },
  });
}
