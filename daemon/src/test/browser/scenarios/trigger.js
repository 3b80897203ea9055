// One trigger's page, and its retry.

import assert from "node:assert/strict";
import { fitsItsWindow, PHONE, scenario } from "../scenario.js";
import { dataproc, timer } from "../specs.js";

const HOSTILE = `<img src=x onerror=alert(1)><script>alert(2)</script>"'&amp;`;

scenario("A problem and its fix come first", async ({ page, stage, see, open, watch }) => {
  await stage.cloud("deny acme-audit dataflow.jobs.get");
  const fields = { key: "audit/export", labels: { dag: "audit" }, timeout: "6h" };
  const trigger = await watch("export", fields, "acme-audit");
  await open(`/triggers/${trigger.id}`);

  await see("dataflow.jobs.get", ".callout h2");
  await see("gcloud", ".callout .fix");
  await see("problem", ".timeline b");
  await see(/Next poll(in|now|\d)/, "dl div");
  const link = await page.getByRole("link", { name: "Open in" }).getAttribute("href");
  assert.match(link, /^https:\/\/console\.cloud\.google\.com\/.*export/);
});

scenario("A trigger's page follows it to its end", async ({ page, stage, see, open, watch }) => {
  await open(`/triggers/${(await watch("followed")).id}`);
  await see("The cloud last said JOB_STATE_RUNNING", ".callout");
  await page.getByText("Args").click();
  await stage.cloud("set followed JOB_STATE_DONE");

  await see("success", ".badge");
  await see('"job_id": "followed"', "[data-key=Args] pre");
  await see("Payload", "[data-key=Event]");
  assert.deepEqual(await page.locator(".timeline b").allTextContents(), [
    "fired",
    "state",
    "state",
    "registered",
  ]);
});

scenario("A retry leads to the new trigger, and each links to the other", async (tab) => {
  const { page, stage, api, see, open, press, follow, look } = tab;
  await stage.cloud("fail-dataproc flaky Executor lost: out of memory");
  const { id } = await api("triggers", dataproc("flaky", { key: "etl/flaky" }));
  await open(`/triggers/${id}`);
  await see("Executor lost", ".callout");
  await look("trigger-failed");
  await press("Retry…");
  await press("Retry");

  await see(id, '[data-key="Retry of"]');
  await see("etl/flaky", "h1");
  await follow(id);
  await see("It has been retried", ".callout");
  assert.equal(await page.getByRole("button", { name: "Retry…" }).count(), 0);
});

scenario("An archived trigger is found by its id, and cannot be retried", async (tab) => {
  const { page, api, see, open, search } = tab;
  const stored = await api("triggers", timer());
  const { created_at: at } = stored;
  const id = "01234567-89ab-7cde-8f01-23456789abcd";
  const event = { outcome: "timeout", message: "Too late", fired_at: at, seq: 1 };
  const json = { ...stored, id, state: "fired", event, archived_at: at, history: [] };
  await page.route(`**/v1/triggers/${id}{,/history}?*`, (route) => route.fulfill({ json }));
  await open("/");
  await search(id);
  await see("Archived", "dt");
  assert.equal(await page.getByRole("button", { name: "Retry…" }).count(), 0);
});

scenario("A search typed while the first page loads is kept", async (tab) => {
  const { page, api, see, open } = tab;
  await api("triggers", timer());
  let release;
  const typed = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/v1/types*", (route) => typed.then(() => route.continue()));
  await open("/");
  await page.locator("#query").fill("nightly");
  release();
  await see("Newest waiting");
  assert.equal(await page.locator("#query").inputValue(), "nightly");
});

scenario("On a phone a long key leaves the answer in sight", async ({ page, api, open }) => {
  const { id } = await api("triggers", timer({ key: "W".repeat(1_024) }));
  await page.setViewportSize(PHONE);
  await open(`/triggers/${id}`);
  const { y, height } = await page.locator(".callout").boundingBox();
  assert.ok(y + height < PHONE.height);
  assert.ok(await fitsItsWindow(page));
});

scenario("Text from users and clouds stays text", async (tab) => {
  const { page, stage, api, see, open, watch, search, look } = tab;
  const key = `${HOSTILE}${"W".repeat(150)}`;
  const odd = await watch("odd", { key, labels: { note: HOSTILE }, context: { HOSTILE } });
  await stage.cloud(`set odd ${HOSTILE}`);
  await stage.cloud(`fail-dataproc crashed ${HOSTILE}`);
  const crashed = await api("triggers", dataproc("crashed"));
  const seeText = async (selector) => {
    await see(HOSTILE, selector);
    assert.equal(await page.locator("main :is(img, script)").count(), 0);
    assert.ok(await fitsItsWindow(page));
  };

  await open("/triggers");
  for (const where of [".name", `[data-key="${odd.id}"] .why`, `[data-key="${crashed.id}"] .why`]) {
    await seeText(where);
  }
  await open(`/triggers/${odd.id}`);
  for (const where of ["h1", ".callout", ".timeline", "[data-key=Labels]"]) await seeText(where);
  await look("hostile");
  await search(`${HOSTILE} and more`);
  await seeText("#chips");
  await open("/queues/default");
  await seeText(".name");
  const parsing = page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<b>"));
  await assert.rejects(parsing, /TrustedHTML/);
});

scenario("Long numbers and long timelines are shown whole", async ({ page, api, see, open }) => {
  const spec = JSON.stringify(timer({ context: "N" })).replace('"N"', "9007199254740993");
  const { id, created_at: at } = await api("triggers", spec);
  const history = Array.from({ length: 300 }, (_, n) => ({
    seq: n + 1,
    at,
    kind: "log",
    message: "line",
  }));
  await page.route("**/history?after=0", (route) => route.fulfill({ json: { history } }));
  await open(`/triggers/${id}`);
  await page.getByText("Context").click();
  await see("9007199254740993", "pre");

  assert.equal(await page.locator(".timeline li").count(), 200);
  await page.getByRole("link", { name: "Show all 300" }).click();
  await see("line", ".timeline li:nth-child(300)");
});

scenario("Only an https link is offered", async ({ page, api, see, open }) => {
  const trigger = await api("triggers", timer());
  let link;
  await page.route(`**/v1/triggers/${trigger.id}?`, (route) =>
    route.fulfill({ json: { ...trigger, observed: { ...trigger.observed, link, note: link } } }),
  );
  await open(`/triggers/${trigger.id}`);
  for (link of ["https://example.com/", "javascript:alert(1)", "http://example.com/", "//a"]) {
    await see(link, ".callout");
    const offered = await page.getByRole("link", { name: "Open in" }).count();
    assert.equal(offered, link.startsWith("https:") ? 1 : 0, link);
  }
});
