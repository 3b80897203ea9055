// The confirmation of a retry, of one trigger or of all that pass the filters.

import { to } from "./address.js";
import { post } from "./api.js";
import { inBulk } from "./bulk.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { button, link, subjectOf } from "./parts.js";

const OPERATORS =
  "An operator starts its job again, unless that job may still be running: then it follows it.";

export const isRetryable = ({ event, retried_as, archived_at }) =>
  Boolean(event) && event.outcome !== "success" && !retried_as && !archived_at;

export function retryButton(trigger, type) {
  const effect = type?.operator ? OPERATORS : "It only waits, and starts no job.";
  const open = () =>
    ask({
      title: "Retry this trigger?",
      content: [
        subjectOf(trigger),
        h("p", {}, `A new trigger with the same args takes over its key. ${effect}`),
      ],
      confirm: "Retry",
      async send() {
        const { id, warning } = await post(`triggers/${trigger.id}/retry`);
        if (warning) return [h("p", {}, warning), link("Open the new trigger", `/triggers/${id}`)];
        location.hash = to(`/triggers/${id}`);
      },
    });
  return button("Retry…", open);
}

export function retryAllButton(filters) {
  const effect = `Each match that did not succeed, and has not been retried, gets a new trigger with the same args. ${OPERATORS}`;
  const confirm = ({ total, subject, send }) =>
    ask({
      title: `Retry ${total}?`,
      content: [subject, h("p", {}, effect)],
      confirm: `Retry ${total}`,
      send: () => send({}),
    });
  return button("Retry all…", () => inBulk("retry", filters, confirm));
}
