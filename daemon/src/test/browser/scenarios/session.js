// Signing in and out, namespaces in the address, and outages.

import assert from "node:assert/strict";
import { hold, scenario } from "../scenario.js";
import { timer } from "../specs.js";

scenario("A token is kept by the tab alone", async ({ page, stage, see, look }) => {
  await page.goto(stage.url);
  for (const [wrong, reason] of [
    ["wrong", "not known"],
    ["“quoted”", "printable ASCII"],
  ]) {
    await page.getByLabel("Token").fill(wrong);
    await page.keyboard.press("Enter");
    await see(reason, "#refusal");
  }
  await look("sign-in");
  await page.getByLabel("Token").fill(` ${stage.token} `);
  await page.keyboard.press("Enter");
  await see("Overview", "h1");
  await page.reload();
  await see("Overview", "h1");

  const other = await page.context().newPage();
  await other.goto(stage.url);
  await other.getByLabel("Token").waitFor();
  await other.close();
  await page.getByRole("button", { name: "Sign out" }).click();
  assert.equal(await page.evaluate(() => sessionStorage.length + localStorage.length), 0);
  assert.equal(await page.locator("#view").textContent(), "");
});

scenario("A team sees its own, until its token is revoked", async (tab) => {
  const { page, stage, namespace, api, see, signIn } = tab;
  const foreign = await stage.api("another", "triggers", timer());
  await api("triggers", timer({ key: "ours" }));
  const { secret } = await api("tokens", { name: "reader", namespace });
  await signIn(secret);
  await see(/^1$/, ".figure");
  assert.deepEqual(await page.locator("#tabs a").allTextContents(), [
    "Overview",
    "Triggers",
    "Queues",
  ]);

  await page.getByRole("link", { name: "ours" }).click();
  await see("ours", "h1");
  assert.equal(await page.getByRole("button", { name: "Cancel…" }).count(), 0);
  await page.goto(`${stage.url}/#/triggers/${foreign.id}`);
  await see("There is no trigger");
  await page.goto(`${stage.url}/#/triggers?namespace=another`);
  await see(`your token is for “${namespace}”`);
  await page.getByRole("link", { name: "Go to the overview" }).click();
  await see("Overview", "h1");

  await api("tokens/reader/revoke", {});
  await see("revoked", "#refusal");
});

scenario("A team's address shows the admin the same triggers", async (tab) => {
  const { page, stage, namespace, api, see, signIn, press } = tab;
  await api("triggers", timer({ key: "theirs" }));
  await signIn((await api("tokens", { name: "sharer", namespace })).secret);
  await page.goto(`${stage.url}/#/triggers`);
  await see("theirs", ".name");
  const shared = page.url();

  await press("Sign out");
  assert.equal(new URL(page.url()).hash, "#/");
  await page.goto(shared);
  await page.getByLabel("Token").fill(stage.token);
  await press("Sign in");
  await see("theirs", ".name");
  assert.equal(await page.getByLabel("Namespace").inputValue(), namespace);

  await page.getByLabel("Namespace").selectOption("default");
  await see("This namespace has no triggers");
  await page.goBack();
  await see("theirs", ".name");
  assert.equal(await page.getByLabel("Namespace").inputValue(), namespace);
});

scenario("A mistyped namespace does not pass for a healthy one", async (tab) => {
  await tab.open("/");
  await tab.see(`There is no namespace “${tab.namespace}”`);
  await tab.look("refused");
  await tab.api("triggers", timer());
  await tab.see("Overview", "h1");
});

scenario("A page recovers from an outage", async ({ page, api, see, open }) => {
  await api("triggers", timer());
  await open("/");
  await see("Overview", "h1");
  await page.context().setOffline(true);
  await see("may be out of date", "#banner");
  await page.context().setOffline(false);
  await page.locator("#banner:empty").waitFor({ state: "attached" });
});

scenario("A hung daemon shows in seconds, and so does its return", async (tab) => {
  const { page, api, see, open } = tab;
  await api("triggers", timer({ key: "before" }));
  await page.clock.install();
  await open("/triggers");
  await see("before", ".name");
  const release = await hold(page, "**/v1/triggers?*");
  await page.waitForRequest("**/v1/triggers?*");
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 1_000));

  await page.clock.runFor(3_000);
  await see("slow to answer", "#banner");
  await page.clock.runFor(4_000);
  release();
  await page.locator("#banner:empty").waitFor({ state: "attached" });
  await api("triggers", timer({ key: "after" }));
  await page.clock.runFor(2_000);
  await see("after", ".name");
});
