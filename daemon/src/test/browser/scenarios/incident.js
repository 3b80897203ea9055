// Someone on call finds and repairs the incident of `demo --keep`.

import assert from "node:assert/strict";
import { scenario } from "../scenario.js";
import { java } from "../stage.js";

scenario("The demo's incident is found and repaired", async (tab) => {
  const demo = java("io.triggerd.daemon.cli.Main", "demo", "--keep");
  // After repeated throttles the daemon pauses a quota for up to a minute.
  tab.page.setDefaultTimeout(90_000);
  try {
    const printed = await readUntil(demo, "Then retry");
    const repair = async (fault) => {
      const url = new RegExp(`http\\S+/repair/${fault}`).exec(printed)[0];
      assert.ok((await fetch(url, { method: "POST" })).ok);
    };
    await tab.page.goto(/http\S+#token=\S+/.exec(printed)[0]);
    await tab.see("Overview", "h1");
    assert.equal(new URL(tab.page.url()).hash, "#/?namespace=default");

    await findTheFaults(tab);
    await repair("quota");
    await repairThePermission(tab, repair);
    await repairTheWebhook(tab, repair);
    await tab.follow("Overview");
    await tab.see("No trigger has a problem now, and no webhook is failing", ".callout");
    await tab.see("3 triggers ended with error", ".callout");
    await tab.look("overview-repaired");
  } finally {
    await demo.stop();
  }
  await tab.see("The daemon does not answer", "#banner");
  await tab.see("1 failure", ".detail");
});

async function readUntil(program, lastLine) {
  let printed = "";
  while (!printed.includes(lastLine)) printed += `${await program.read()}\n`;
  return printed;
}

async function findTheFaults({ see, follow, look }) {
  await see(/denied.*acme-finance.*ledger@.*8 triggers.*Gives upin.*gcloud/s, "article");
  await see(/throttled.*acme-ml.*4 triggers.*Fix/s, "article");
  await see(/webhook.*403.*alerts · 3 dead/s, "article");
  await see(/^12$/, "[data-key=Problems] .figure");
  await see("latest at", "[data-key=Throttles]");
  await look("overview");
  await follow("Namespaces");
  await see("namespace default", "article");
  await look("namespaces-incident");
  await follow("Overview");
}

async function repairThePermission({ page, see, gone, follow, press, look }, repair) {
  await follow("8 triggers");
  await see("Cause", "#chips");
  await see(/daily_close › load_orders.*load-orders/, ".name");
  assert.equal(await page.locator("tbody tr").count(), 8);
  await look("list-by-cause");
  await follow("daily_close › load_orders");
  await see(/Meanwhile.*Gives upin.*Fix.*gcloud/s, ".callout");
  await look("trigger-denied");

  await repair("permission");
  await see("success", ".title .badge");
  await follow("Overview");
  await see("webhook", "article");
  await gone("denied", "article");
  await follow("3 triggers ended with error");
  await press("Retry all…");
  await see("Retry 3 triggers?", "dialog");
  await look("retry-all");
  await press("Retry 3 triggers");
  await see("Done for 3 triggers", "dialog");
  await press("Close");
  await gone("Retry all…", "button");
  await follow("Clear filters");
  for (const report of ["revenue", "cash-flow", "audit-trail"]) {
    await see(new RegExp(`^successreports/${report}`), "tr");
  }
}

async function repairTheWebhook({ page, see, follow, press, look }, repair) {
  await follow("Queues");
  await see("alerts", "tr");
  await look("queues");
  await follow("alerts");
  // The events of the three retries are refused as well.
  await see("6 dead", "article");
  await look("queue");
  await page.getByRole("button", { name: "Discard…" }).first().click();
  await press("Discard");
  await see("5 dead", "article");

  await repair("webhook");
  await page.getByRole("button", { name: "Redeliver…" }).first().click();
  await press("Redeliver");
  await see("4 unacknowledged events", ".title");
  await press("Redeliver all…");
  await press("Redeliver 4 events");
  await see("This queue has no unacknowledged events");
}
