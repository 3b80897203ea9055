// The confirmation of a cancel, of one trigger or of all that pass the filters. The choice that
// comes ticked is the API's own default.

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

const FORCE = {
  body: { force: true },
  label: "Force the end",
  effect: "Ends even a stuck stop or clean-up at once. The event names what was left running.",
};

export function cancelButton(trigger) {
  const hasJob = trigger.job !== null || trigger.stop_on_cancel;
  const open = () =>
    confirmCancel({
      title: "Cancel this trigger?",
      subject: subjectOf(trigger),
      confirm: "Cancel the trigger",
      choices: hasJob ? [LEAVE, STOP, FORCE] : [LEAVE],
      ticked: trigger.stop_on_cancel ? STOP : LEAVE,
      async send(body) {
        const { warning } = await post(`triggers/${trigger.id}/cancel`, body);
        return warning && h("p", { class: "refusal" }, warning);
      },
    });
  return button("Cancel…", open);
}

export function cancelAllButton(filters) {
  const confirm = ({ total, stops, subject, send }) => {
    const leave = { ...LEAVE, label: "Leave each job as it is" };
    const asRegistered = stops > 0 && {
      body: {},
      label: `Stop the jobs of ${count(stops)} of them`,
      effect: "Those are operators, or their args ask for a stop when they are cancelled.",
    };
    confirmCancel({
      title: `Cancel ${total}?`,
      subject,
      confirm: `Cancel ${total}`,
      choices: [leave, asRegistered, { ...STOP, label: "Stop each job" }, FORCE].filter(Boolean),
      ticked: asRegistered || leave,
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
    send: ({ choice }) => send(choices[choice?.value ?? 0].body),
  });
}
