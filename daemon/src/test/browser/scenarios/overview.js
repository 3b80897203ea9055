// The overview, and the queues.

import assert from "node:assert/strict";
import { scenario } from "../scenario.js";
import { dataflow, dataproc, timer } from "../specs.js";

scenario("The overview counts, and draws the last hour", async (tab) => {
  const { page, stage, api, see, open, follow, look } = tab;
  const jobs = Array.from({ length: 240 }, (_, n) => `shard-${n}`);
  for (const job of jobs) await stage.cloud(`add ${job} acme-fleet`);
  await api("triggers/batch", { triggers: jobs.map((job) => dataflow(job, {}, "acme-fleet")) });
  for (const job of jobs.slice(0, 37)) await stage.cloud(`set ${job} JOB_STATE_DONE`);
  await stage.cloud("fail-dataproc spark-etl Executor lost: out of memory");
  await api("triggers", dataproc("spark-etl", { queue: "airflow" }));
  await open("/");

  await see(/^203$/, ".figure");
  await see("37 success", ".detail");
  await see("airflow", "[data-key=Queues]");
  const minutes = await page.locator("[data-key=Waiting] svg title").allTextContents();
  assert.equal(minutes.length, 60);
  assert.match(minutes[0], /^\d\d:\d\d UTC: 0 waiting$/);
  assert.match(minutes[59], /UTC: 203 waiting$/);
  assert.ok((await page.locator("[data-key=Fired] rect.failure").boundingBox()).height > 1);

  await follow("1 failure");
  await see("Executor lost: out of memory", ".why");
  assert.equal(await page.getByLabel("Outcome").inputValue(), "failure");

  await follow("Polling");
  await see(/acme-fleet.*\(9\d%\)/, "[data-key=Scopes] tr");
  await see("dataflow.reads", "[data-key=Quotas]");
  await see("(this node)", "[data-key=Nodes]");
  await look("polling");
});

scenario("A list that is cut says so, and leads to the rest", async (tab) => {
  const { page, stage, see, open, watch, follow, look } = tab;
  for (let n = 0; n < 7; n++) {
    await stage.cloud(`deny acme-${n} dataflow.jobs.get`);
    await watch(`denied-${n}`, { properties: { "errors.mode": "ignore" } }, `acme-${n}`);
  }
  await open("/");
  await follow("All 7 causes");
  await see("Problems", "h1");
  assert.equal(await page.locator("article").count(), 7);
  await look("problems");
});

scenario("A fault of the daemon comes first", async ({ page, api, see, open, look }) => {
  await api("triggers", timer());
  const faults = [{ kind: "not_ready", message: "Cannot write to the store", fix: "Free space" }];
  await page.route("**/v1/overview?", async (route) => {
    const overview = await (await route.fetch()).json();
    await route.fulfill({ json: { ...overview, faults } });
  });
  await open("/");
  await see(/Cannot write to the store.*Free space/, "article:first-of-type");
  assert.equal(await page.locator(".callout.success").count(), 0);
  await look("overview-fault");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

scenario("A queue shows the events that a reader holds", async (tab) => {
  const { page, api, see, open, follow } = tab;
  for (const key of ["held", "free"]) {
    const { id } = await api("triggers", timer({ key, queue: "work", args: { delta: 0 } }));
    await api(`triggers/${id}?wait=30s`);
  }
  await api("queues/work/events?lease=5m&limit=1");
  await open("/queues/work");
  await see(/^readyfree/, "tr");
  await follow("leased");
  await see(/held.*A reader holds it/, "tr:only-child");
  assert.equal(await page.locator("#view button").count(), 0);
});

scenario("Scopes that have the same name are one row", async (tab) => {
  const { page, api, see, open, watch } = tab;
  await watch("twice", {}, "acme-twice");
  const args = { impersonation_chain: "reader@acme.iam.gserviceaccount.com" };
  await api("triggers", dataflow("twice", { args }, "acme-twice"));
  await open("/polling");

  await see(/acme-twice.*2 scopes/, "[data-key=Scopes] tr");
  const row = page.locator("[data-key=Scopes] tr", { hasText: "acme-twice" });
  assert.equal(await row.locator(".number").first().textContent(), "2");
});
