// Cancelling one trigger, and all that pass a filter.

import assert from "node:assert/strict";
import { hold, scenario } from "../scenario.js";
import { timer } from "../specs.js";

const CONFIRM = "Cancel the trigger";

scenario("Cancel does what its confirmation says", async (tab) => {
  const { page, stage, api, see, open, watch, press, look } = tab;
  for (const [job, killed, choice, state] of [
    ["spared", false, null, /RUNNING/],
    ["killed", true, null, /CANCEL/],
    ["reprieved", true, "Leave the job", /RUNNING/],
    ["forced", true, "Force the end", /RUNNING/],
  ]) {
    const labels = { dag_id: "daily", task_id: "load", map_index: "2" };
    const { id } = await watch(job, { labels, args: { cancel_on_kill: killed } });
    await open(`/triggers/${id}`);
    await see(id, "dd");
    const ask = () => page.getByRole("button", { name: "Cancel…" }).press("Enter");
    await ask();
    await page.keyboard.press("Enter"); // The focus starts on the harmless button.
    assert.equal((await api(`triggers/${id}`)).cancelled_by, null);

    await ask();
    await see(`daily › load [2]${job}`, "dialog[open]");
    if (choice) await page.getByLabel(choice).check();
    if (job === "killed") await look("cancel");
    await press(CONFIRM);
    await see("admin through console", '[data-key="Cancelled by"]');
    await see(/^cancelled$/, ".badge");
    assert.match(await stage.cloud(`show ${job}`), state);
  }
});

scenario("The stop follows Glue's own arg, and is not offered for a timer", async (tab) => {
  const { page, api, see, open, press } = tab;
  const args = {
    job_name: "orders",
    run_id: "jr_1",
    region_name: "us-east-1",
    stop_job_run_on_kill: true,
  };
  await open(`/triggers/${(await api("triggers", { type: "glue.job_run", args })).id}`);
  await press("Cancel…");
  assert.ok(await page.getByLabel("Stop the job too").isChecked());

  await open(`/triggers/${(await api("triggers", timer())).id}`);
  await see("time.after", "dd");
  await press("Cancel…");
  assert.equal(await page.getByRole("radio").count(), 0);
  await press(CONFIRM);
  await see(/^cancelled$/, ".badge");
});

scenario("A stop that comes too late says so", async ({ page, api, see, open, watch }) => {
  const { id } = await watch("overtaken", { args: { cancel_on_kill: true } });
  await open(`/triggers/${id}`);
  await page.getByRole("button", { name: "Cancel…" }).click();
  await api(`triggers/${id}/cancel`, { stop_job: false });
  await api(`triggers/${id}?wait=30s`);

  await page.getByRole("button", { name: CONFIRM }).click();
  await see("not stopped", "dialog .refusal");
});

scenario("The ticked choice does not withdraw a stop that is under way", async (tab) => {
  const { page, stage, api, see, open, watch, press } = tab;
  await stage.cloud("deny acme-stuck *");
  const { id } = await watch("stuck", { properties: { "errors.grace": "1h" } }, "acme-stuck");
  await api(`triggers/${id}/cancel`, { stop_job: true });
  for (const [path, ask, ticked, confirm] of [
    [`/triggers/${id}`, "Cancel…", "Keep the earlier cancel", CONFIRM],
    ["/triggers?state=stopping", "Cancel all…", "An earlier cancel stands", "Cancel 1 trigger"],
  ]) {
    await open(path);
    await see("stopping", ".badge");
    await press(ask);
    assert.ok(await page.getByLabel(ticked).isChecked());
    const [sent] = await Promise.all([page.waitForResponse("**/cancel?*"), press(confirm)]);
    assert.deepEqual(sent.request().postDataJSON(), {});
  }
});

scenario("A cancel that fails after its dialog has closed is still reported", async (tab) => {
  const { page, api, see, open, press } = tab;
  await open(`/triggers/${(await api("triggers", timer())).id}`);
  const release = await hold(page, "**/cancel?", (route) => route.abort());
  await press("Cancel…");
  await press(CONFIRM);
  await see("Sending…", "dialog");
  assert.equal(await page.locator("dialog button").count(), 0);

  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "hidden" });
  release();
  await see("The daemon does not answer", "dialog .refusal");
});

scenario("Cancel by filter ends what was counted, and nothing else", async (tab) => {
  const { stage, api, see, open, watch, press, look } = tab;
  const doomed = { labels: { run: "bad" } };
  for (let batch = 0; batch < 2; batch++) {
    await api("triggers/batch", { triggers: Array.from({ length: 550 }, () => timer(doomed)) });
  }
  const stopped = await watch("bulk-stopped", { ...doomed, args: { cancel_on_kill: true } });
  const left = await watch("bulk-left", doomed);
  const other = await api("triggers", timer());
  await open("/triggers?label=run%3Dbad");
  await press("Cancel all…");
  await see(/Cancel 1,102 triggers\?.*Label: run=bad.*Stop the jobs of 1 of them/, "dialog");
  await look("cancel-all");
  const latecomer = await api("triggers", timer(doomed));

  await press("Cancel 1,102 triggers");
  await see("Done for 1,102 triggers", "dialog");
  for (const { id } of [stopped, left]) await api(`triggers/${id}?wait=30s`);
  assert.match(await stage.cloud("show bulk-stopped"), /CANCEL/);
  assert.match(await stage.cloud("show bulk-left"), /RUNNING/);
  for (const { id } of [other, latecomer]) {
    assert.equal((await api(`triggers/${id}`)).cancelled_by, null);
  }
});
