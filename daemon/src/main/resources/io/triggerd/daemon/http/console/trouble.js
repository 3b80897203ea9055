// What is wrong now. Each entry says what it is, what triggerd is doing, and what a person can do.

import { to } from "./address.js";
import { get } from "./api.js";
import { h } from "./dom.js";
import { count, counted, relative, secondsUntil } from "./format.js";
import { badge, callout, card, empty, facts, problemBadge, title } from "./parts.js";

const PROBLEMS_LISTED = 100;

export function problemsPage() {
  return async () => [title("Problems"), await problemList()];
}

/** With `all`, those of every namespace. */
export async function problemList({ all = false } = {}) {
  const { problems, groups } = await get("problems", { all, limit: PROBLEMS_LISTED });
  if (groups === 0) return callout("success", "No trigger has a problem now");
  return [
    entries(
      all ? "Problems in all namespaces" : "Largest first",
      problems.map((group) => problemEntry(group, { withNamespace: all })),
    ),
    groups > problems.length &&
      empty(`These are the ${problems.length} largest of ${count(groups)} causes.`),
  ];
}

export function entries(heading, ...list) {
  const section = card(heading, null, list);
  section.classList.add("entries");
  return section;
}

/** `target` is the text and address of the link that leads to what is affected. */
export function entry({ key, label, headline, where, target }, ...details) {
  return h(
    "article",
    { "data-key": key },
    label,
    h("div", { class: "headline" }, h("h3", {}, headline), where && h("small", {}, where)),
    target && h("a", { class: "button", href: target.address }, target.text),
    h("div", { class: "details" }, details),
  );
}

export function problemEntry(group, { withNamespace = false } = {}) {
  const { id, namespace, identity, connection, place } = group;
  const where = [
    withNamespace && `namespace ${namespace}`,
    place,
    identity && `as ${identity}`,
    connection && `connection ${connection}`,
  ];
  return entry(
    {
      key: `${namespace} ${id}`,
      label: problemBadge(group),
      headline: group.message,
      where: where.filter(Boolean).join(" · "),
      target: {
        text: counted(group.count, "trigger"),
        address: to("/triggers", { cause: id, namespace }),
      },
    },
    advice(group),
  );
}

export function webhookEntry({ name, failing, dead, webhook }, { withLink = true } = {}) {
  const stuck = [failing > 0 && `${count(failing)} failing`, dead > 0 && `${count(dead)} dead`];
  return entry(
    {
      key: `queue ${name}`,
      label: badge("webhook", "problem"),
      headline: webhook?.last_error ?? "Events were refused by a webhook that is no longer set",
      where: [`queue ${name}`, ...stuck].filter(Boolean).join(" · "),
      target: withLink && {
        text: counted(failing + dead, "event"),
        address: to(`/queues/${name}`),
      },
    },
    advice({ ...webhook, since: webhook?.failing_since }),
  );
}

export const isStuck = ({ failing, dead }) => failing + dead > 0;

export const isQuota = (fault) => fault.kind === "quota";

export function faultEntry(fault) {
  const label = isQuota(fault) ? badge("quota", "problem") : badge("daemon", "failure");
  return entry({ key: fault.message, label, headline: fault.message }, advice(fault));
}

export function advice({ since, action, gives_up_at: end, fix }) {
  return facts({
    Began: since && relative(since),
    Meanwhile: action,
    "Gives up": end && h("b", {}, secondsUntil(end) > 0 ? relative(end) : "at its next try"),
    Fix: fix && h("span", { class: "fix" }, fix),
  });
}
