// One trigger. Why it still waits, or how it ended, comes first.

import { get } from "./api.js";
import { cancelButton } from "./cancel.js";
import { h } from "./dom.js";
import { count, exact, relative, span } from "./format.js";
import { actions, callout, card, facts, link, nameOf, quiet, statusOf, title } from "./parts.js";
import { isRetryable, retryButton } from "./retry.js";
import { advice } from "./trouble.js";

/** A history can hold 10,000 entries, which are drawn only on request. */
const LATEST = 200;

export function triggerPage({ id, params, session }) {
  const path = `triggers/${id}`;
  const history = [];
  let trigger = null;
  let more = true;
  return async () => {
    // An archived trigger never changes, and each read of it costs a call to the bucket.
    if (!trigger?.archived_at || more) {
      // In this order, so that the timeline is never behind the state.
      const latest = await get(path);
      const news = await get(`${path}/history`, { after: history.at(-1)?.seq ?? 0 });
      history.push(...news.history);
      trigger = latest;
      more = news.more;
    }
    const type = session.types.find(({ name }) => name === trigger.type);
    return [
      title(
        nameOf(trigger),
        statusOf(trigger),
        actions(
          vendorLink(trigger.observed.link),
          session.mayAct && !trigger.event && cancelButton(trigger),
          session.mayAct && isRetryable(trigger) && retryButton(trigger, type),
        ),
      ),
      answer(trigger, type),
      h(
        "div",
        { class: "columns" },
        h("div", {}, !trigger.event && observation(trigger), registration(trigger)),
        h("div", {}, timeline(id, history, params.get("history") === "all"), event(trigger.event)),
      ),
    ];
  };
}

function answer({ event, observed, state, cancelled_by, retried_as }, type) {
  const { problem, note } = observed;
  if (event) {
    const retry = retried_as && [" ", link("It has been retried.", `/triggers/${retried_as}`)];
    return callout(
      event.outcome,
      event.message,
      h("p", {}, "Fired ", relative(event.fired_at), ".", retry),
      event.outcome === "error" && problem && !retry && advice({ fix: problem.fix }),
    );
  }
  if (problem) return callout("problem", problem.message, advice(problem));
  const seen = observed.state ? `The cloud last said ${observed.state}` : "Nothing observed yet";
  const stopping = cancelled_by ? "Cancelled, and stopping. " : "Stopping or cleaning up. ";
  return callout(
    state,
    note ?? seen,
    h("p", {}, state === "stopping" ? stopping : "No problem is known. ", quiet(type?.summary)),
  );
}

function vendorLink(url) {
  if (!URL.canParse(url) || new URL(url).protocol !== "https:") return null;
  const { href, host } = new URL(url);
  const attributes = { class: "button", href, target: "_blank", rel: "noopener noreferrer" };
  return h("a", attributes, `Open in ${host}`);
}

function observation({ observed }) {
  return card(
    "Now",
    null,
    facts({
      Step: observed.step,
      "Cloud's state": observed.state,
      Note: observed.problem && observed.note,
      "Last read": observed.at ? relative(observed.at) : quiet("never"),
      "Next poll": observed.next_poll_at
        ? relative(observed.next_poll_at)
        : quiet("none planned on this node"),
    }),
  );
}

function registration(trigger) {
  const filter = (name, value) => value && link(value, "/triggers", { [name]: value });
  const actor = (by) => by && `${by.token} through ${by.via}`;
  const labels = Object.entries(trigger.labels);
  const { registered_by: by, retry_of: earlier } = trigger;
  return card(
    "Registration",
    null,
    facts({
      Id: h("code", {}, trigger.id),
      Type: filter("type", trigger.type),
      Job: filter("job", trigger.job),
      Connection: filter("connection", trigger.connection),
      Key: trigger.key,
      Queue: trigger.queue && link(trigger.queue, `/queues/${trigger.queue}`),
      Labels: labels.length > 0 && labels.map(label),
      Registered: [
        relative(trigger.created_at),
        [" by ", filter("registered_by", by.token), ` through ${by.via}`],
      ],
      "Retry of": earlier && link(h("code", {}, earlier), `/triggers/${earlier}`),
      Timeout: trigger.timeout !== null && span(trigger.timeout),
      "Cancelled by": actor(trigger.cancelled_by),
      Archived: trigger.archived_at && relative(trigger.archived_at),
    }),
    json("Args", trigger.args),
    json("Context", trigger.context),
    Object.keys(trigger.properties).length > 0 && json("Properties", trigger.properties),
  );
}

/** The filter ends a name at its first "=", so such a name is found by its value instead. */
function label([name, value]) {
  const text = `${name}=${value}`;
  return h("div", {}, link(text, "/triggers", name.includes("=") ? { q: value } : { label: text }));
}

function event(event) {
  if (!event) return null;
  const summary = { Outcome: event.outcome, Fired: exact(event.fired_at), Seq: String(event.seq) };
  return card("Event", null, facts(summary), json("Payload", event.payload));
}

function timeline(id, history, all) {
  const shown = (all ? history : history.slice(-LATEST)).toReversed();
  const entry = ({ seq, at, kind, message }) =>
    h(
      "li",
      { "data-key": seq, "data-kind": kind },
      exact(at),
      h("b", {}, kind),
      h("p", {}, message),
    );
  const whole = link(`Show all ${count(history.length)}`, `/triggers/${id}`, { history: "all" });
  return card(
    "Timeline",
    "Newest first, in UTC",
    h("ol", { class: "timeline" }, shown.map(entry)),
    shown.length < history.length && whole,
  );
}

function json(title, value) {
  if (value === null || value === undefined) return null;
  const text = JSON.stringify(value, null, 2);
  return h("details", { "data-key": title }, h("summary", {}, title), h("pre", {}, text));
}
