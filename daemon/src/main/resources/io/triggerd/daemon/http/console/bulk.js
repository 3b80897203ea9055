// Acts on every trigger that passes the list's filters: count them, confirm, then send in batches.

import { here } from "./address.js";
import { post } from "./api.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { describeFilter } from "./filters.js";
import { count, counted } from "./format.js";
import { link } from "./parts.js";

const REFUSALS_SHOWN = 5;

/**
 * Counts the triggers that `action` ("retry" or "cancel") would touch. If there are any, it calls
 * `confirm`, which opens a dialog, with `{ total, stops, subject, send(body) }`.
 */
export async function inBulk(action, filters, confirm) {
  // The reader may move to another namespace while the batches are being sent.
  const { namespace } = here();
  const call = (body, extra) => post(`triggers/${action}`, body, [...filters, extra], namespace);

  const terms = [`Namespace: ${namespace}`, ...filters.map(describeFilter)];
  const subject = h("p", { class: "quiet" }, terms.join(" · "));

  const counting = ask({ title: "Counting…" });
  const counts = await call({}, ["dry_run", true]).catch((error) => ({ error }));
  if (!counting.open) return;
  counting.remove();

  if (counts.error) {
    ask({ title: "They cannot be counted", content: counts.error.message });
  } else if (counts.count === 0) {
    ask({ title: `There is nothing to ${action}`, content: subject });
  } else {
    confirm({
      total: counted(counts.count, "trigger"),
      stops: counts.stops,
      subject,
      send: (body) => sendBatches(counts.cursor, (cursor) => call(body, ["cursor", cursor])),
    });
  }
}

async function sendBatches(firstCursor, sendBatch) {
  let done = 0;
  const refused = [];
  for (let cursor = firstCursor; cursor; ) {
    const batch = await sendBatch(cursor).catch((error) => {
      throw new Error(`${error.message}. Done before that: ${count(done)}. It is safe to repeat.`);
    });
    done += batch.done;
    refused.push(...batch.refused);
    cursor = batch.next_cursor;
  }
  return [h("p", {}, `Done for ${counted(done, "trigger")}.`), refusals(refused)];
}

function refusals(refused) {
  if (refused.length === 0) return null;
  const item = ({ id, detail }) => h("li", {}, link(detail, `/triggers/${id}`));
  const cut = refused.length > REFUSALS_SHOWN ? `. The first ${REFUSALS_SHOWN}` : "";
  return [
    h("p", { class: "refusal" }, `Refused for ${counted(refused.length, "trigger")}${cut}:`),
    h("ul", {}, refused.slice(0, REFUSALS_SHOWN).map(item)),
  ];
}
