// The first page: what is wrong now, then the last hour, then what is waiting.

import { to } from "./address.js";
import { get } from "./api.js";
import { charts, latest } from "./charts.js";
import { h } from "./dom.js";
import { count, counted, span, sum } from "./format.js";
import { badge, callout, card, link, title, triggerTable } from "./parts.js";
import { queueTable } from "./queues.js";
import {
  entries,
  entry,
  faultEntry,
  isQuota,
  isStuck,
  problemEntry,
  webhookEntry,
} from "./trouble.js";

/** The most rows of each kind. The pages that it links to have the rest. */
const SHOWN = 5;

/** A poll that begins later than this is reported. */
const LATE_SECONDS = 5;

export function overviewPage({ session }) {
  return async () => {
    const [overview, series, newest, { namespaces }] = await Promise.all([
      get("overview"),
      get("series"),
      get("triggers", { state: "waiting", limit: SHOWN }),
      session.admin ? get("namespaces") : { namespaces: [] },
    ]);
    const { triggers, queues, queue_count } = overview;
    return [
      title("Overview"),
      wrongNow(overview, namespaces),
      recentErrors(series),
      recentLag(overview.lag),
      charts(overview, series),
      card(
        "Newest waiting",
        triggers.waiting > SHOWN &&
          link(`All ${count(triggers.waiting)}`, "/triggers", { state: "waiting" }),
        triggerTable(newest.triggers, "Nothing is waiting."),
      ),
      card(
        "Queues",
        queue_count > SHOWN && link(`All ${count(queue_count)}`, "/queues"),
        queueTable(queues.slice(0, SHOWN)),
      ),
    ];
  };
}

function wrongNow({ faults, problems, queues, caller }, namespaces) {
  const stuck = queues.filter(isStuck);
  const elsewhere = namespaces.filter(
    (other) => other.name !== caller.namespace && (other.problems > 0 || isStuck(other)),
  );
  const more = (text, path) => h("p", { class: "more" }, link(text, path));
  const found = [
    ...faults.filter((fault) => !isQuota(fault)).map(faultEntry),
    ...problems.problems.slice(0, SHOWN).map((group) => problemEntry(group)),
    problems.groups > SHOWN && more(`All ${count(problems.groups)} causes`, "/problems"),
    ...stuck.slice(0, SHOWN).map((queue) => webhookEntry(queue)),
    stuck.length > SHOWN && more("More queues with stuck events", "/queues"),
    // A paused quota comes and goes with each pause. Here it does not move the entries above.
    ...faults.filter(isQuota).map(faultEntry),
    elsewhere.length > 0 && elsewhereEntry(elsewhere),
  ].filter(Boolean);
  if (found.length > 0) return entries("Wrong now", found);
  return callout("success", "No trigger has a problem now, and no webhook is failing");
}

const elsewhereEntry = (namespaces) =>
  entry({
    key: "elsewhere",
    label: badge("elsewhere", "problem"),
    headline: `Trouble in ${counted(namespaces.length, "other namespace")}`,
    where: namespaces.map(({ name }) => name).join(", "),
    target: { text: "Namespaces", address: to("/namespaces") },
  });

/** A trigger that gives up no longer has a problem, so the page says how many have. */
function recentErrors({ points }) {
  const errorsAt = (point) => point.outcomes.error;
  const errors = sum(points, errorsAt);
  if (errors === 0) return null;
  const text = `${counted(errors, "trigger")} ended with error`;
  const all = link(text, "/triggers", { outcome: "error" });
  return note("error", all, ` in the last hour, the ${latest(points, errorsAt)}.`);
}

function recentLag({ poll }) {
  const text = `This node began polls up to ${span(poll)} late in the last few minutes.`;
  return poll > LATE_SECONDS && note("problem", text);
}

const note = (tone, ...text) => h("div", { class: `card callout ${tone}` }, h("p", {}, text));
