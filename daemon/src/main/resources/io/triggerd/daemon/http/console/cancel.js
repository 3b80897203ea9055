// The confirmation of a cancel, of one trigger or of all that pass the filters. The choice that
// comes ticked sends an empty body, so it never adds to or withdraws from an earlier cancel.

import { post } from "./api.js";
import { inBulk } from "./bulk.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { count } from "./format.js";
import { button, subjectOf } from "./parts.js";

const LEAVE = {
  body: { stop_job: false },
  label: "Leave the job as it is",
  effect: "It will not be stopped, and no clean-up will run: a cluster made for it stays up.",
};

const STOP = {
  body: { stop_job: true },
  label: "Stop the job too",
  effect:
    "It will be stopped, or deleted if it is a cluster, and any clean-up will run. If this type has no way to stop it, or the cloud refuses, the event says what was left.",
};

const KEEP = {
  label: "Keep the earlier cancel",
  effect: "It has been cancelled already. The other choices replace that request.",
};

const FORCE = {
  body: { force: true },
  label: "Force the end",
  effect: "Ends even a stuck stop or clean-up at once. The event names what was left running.",
};

export function cancelButton(trigger) {
  const hasJob = trigger.job !== null || trigger.stop_on_cancel;
  const earlier = trigger.cancelled_by ? [KEEP] : [];
  const open = () =>
    confirmCancel({
      title: "Cancel this trigger?",
      subject: subjectOf(trigger),
      confirm: "Cancel the trigger",
      choices: hasJob ? [...earlier, LEAVE, STOP, FORCE] : [LEAVE],
      ticked: earlier[0] ?? (trigger.stop_on_cancel ? STOP : LEAVE),
      async send(body) {
        const { warning } = await post(`triggers/${trigger.id}/cancel`, body);
        return warning && h("p", { class: "refusal" }, warning);
      },
    });
  return button("Cancel…", open);
}

export function cancelAllButton(filters) {
  const confirm = ({ total, stops, subject, send }) => {
    const usual = {
      label: stops > 0 ? `Stop the jobs of ${count(stops)} of them` : "Stop no further job",
      effect:
        "Operators stop their jobs, as do triggers whose args ask for it. An earlier cancel stands.",
    };
    const leave = { ...LEAVE, label: "Leave each job, and withdraw any stop" };
    confirmCancel({
      title: `Cancel ${total}?`,
      subject,
      confirm: `Cancel ${total}`,
      choices: [usual, leave, { ...STOP, label: "Stop each job" }, FORCE],
      ticked: usual,
      send,
    });
  };
  return button("Cancel all…", () => inBulk("cancel", filters, confirm));
}

function confirmCancel({ title, subject, confirm, choices, ticked, send }) {
  const radio = (choice, value) =>
    h(
      "label",
      { class: "choice" },
      h("input", { type: "radio", name: "choice", value, checked: choice === ticked && "" }),
      h("span", {}, choice.label, h("small", {}, choice.effect)),
    );
  ask({
    title,
    content: [subject, choices.length > 1 && choices.map(radio)],
    confirm,
    dismiss: "Keep waiting",
    danger: true,
    send({ choice }) {
      const chosen = choices[choice?.value] ?? ticked;
      return send(chosen === ticked ? {} : chosen.body);
    },
  });
}
