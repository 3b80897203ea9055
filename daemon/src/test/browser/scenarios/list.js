// Search, filters and paging.

import assert from "node:assert/strict";
import { hold, scenario } from "../scenario.js";
import { timer } from "../specs.js";

scenario("One box finds an id, labels, or part of a key, label or job", async (tab) => {
  const { page, see, open, watch, search } = tab;
  const labels = { dag: "daily load", task: "load_orders" };
  const trigger = await watch("job-7", { key: "dt=2027-01-01/a&b #1", labels });
  await watch("job-8", { labels: { dag: "daily load" } });
  await open("/");
  for (const text of [
    trigger.id,
    trigger.key,
    " OB-7 ",
    "oad_ord",
    "dag=daily load task=load_orders",
  ]) {
    await see("Overview", "h1");
    await search(text);
    await see(trigger.key, "h1");
    await page.goBack();
  }
  await search("dag=daily load");
  await see("Newest first", "h2");
  assert.equal(await page.locator("tbody tr").count(), 2);
  await search("nowhere");
  await see("No key, label or cloud id in this namespace contains “nowhere”");

  await search("job-");
  await see("Contains: job-", "#chips");
  await page.locator("[name=state]").selectOption("fired");
  await see("No trigger that passes these filters contains");
  await page.getByRole("link", { name: "Search without them" }).click();
  await see("job-8", ".name");
});

scenario("Every label links to its triggers", async ({ page, api, see, open, follow }) => {
  const labels = { filter: "a=1 b=2", "two words": "x y", "k=v": "odd name" };
  const { id } = await api("triggers", timer({ key: "labelled", labels }));
  await api("triggers", timer());
  await open(`/triggers/${id}`);
  for (const [name, value] of Object.entries(labels)) {
    await follow(`${name}=${value}`);
    await see("labelled", "tbody tr:only-child");
    await page.goBack();
  }
});

scenario("The list pages both ways, and Back returns to the same place", async (tab) => {
  const { page, api, see, open, follow, look } = tab;
  const triggers = Array.from({ length: 120 }, (_, n) => timer({ key: `t${n}` }));
  await api("triggers/batch", { triggers });
  const turn = async (step, number) => {
    if (step) await follow(step);
    await see(`Page ${number}`, "nav");
    return page.locator("td.name a").allTextContents();
  };

  await open("/triggers?state=waiting");
  const pages = [await turn(null, 1), await turn("Next", 2), await turn("Next", 3)];
  assert.deepEqual(pages.flat(), triggers.map(({ key }) => key).reverse());
  await look("list");
  assert.deepEqual(await turn("Previous", 2), pages[1]);

  await page.getByRole("link", { name: "t25" }).scrollIntoViewIfNeeded();
  const position = await page.evaluate(() => scrollY);
  assert.ok(position > 1_000);
  await follow("t25");
  await see("t25", "h1");
  await page.goBack();
  await see("Page 2", "nav");
  assert.equal(await page.evaluate(() => scrollY), position);
});

scenario("The list filters, and shows no old rows meanwhile", async (tab) => {
  const { page, stage, api, see, open, watch, follow } = tab;
  await stage.cloud("deny acme-hidden dataflow.jobs.get");
  await watch(
    "odd-one",
    { queue: "other", properties: { "errors.mode": "ignore" } },
    "acme-hidden",
  );
  await api("triggers", timer({ key: "a-timer" }));
  await open("/triggers");
  await see("a-timer", ".name");

  const release = await hold(page, "**/v1/triggers?problem=*");
  await page.getByLabel("Problem").selectOption("denied");
  await see("Loading…", "#view");
  assert.equal(await page.locator("tbody tr").count(), 0);
  release();
  await see("odd-one", "tbody tr:only-child");

  for (const [filter, value, expected] of [
    ["Connection", "google_cloud_default", "odd-one"],
    ["Queue", "default", "a-timer"],
    ["Registered by", "nobody", "No trigger passes these filters"],
  ]) {
    await follow("Clear filters");
    await see("a-timer", "tbody:has(tr + tr)");
    await page.getByLabel(filter).fill(value);
    await page.keyboard.press("Enter");
    await see(expected, "tbody tr:only-child, .empty");
  }
});

scenario("A refresh keeps focus, selection and scroll", async (tab) => {
  const { page, stage, api, see, open, watch } = tab;
  await watch("ending");
  await api("triggers/batch", { triggers: Array.from({ length: 30 }, () => timer()) });
  await open("/triggers");
  await see("JOB_STATE_RUNNING", ".why");
  const link = page.getByRole("link", { name: "ending" });
  await link.focus();
  await link.evaluate((node) => getSelection().selectAllChildren(node));
  const top = (await link.boundingBox()).y;

  await api("triggers", timer({ key: "newcomer" }));
  await stage.cloud("set ending JOB_STATE_DONE");
  await see("newcomer", "tbody");
  await see("success", ".badge");

  assert.ok(await link.evaluate((node) => node === document.activeElement));
  assert.equal(await page.evaluate(() => getSelection().toString()), "ending");
  assert.ok(Math.abs((await link.boundingBox()).y - top) < 5);
});
