// The admin's pages: namespaces and tokens.

import assert from "node:assert/strict";
import { scenario } from "../scenario.js";

scenario("The admin is led to trouble in another namespace", async (tab) => {
  const { page, stage, namespace, see, watch, signIn, follow, look } = tab;
  await stage.cloud("deny acme-far dataflow.jobs.get");
  await watch("far-away", { properties: { "errors.mode": "ignore" } }, "acme-far");
  await signIn(stage.token);
  await see(namespace, "article[data-key=elsewhere]");
  await follow("Namespaces");
  await see("acme-far", "article");
  await look("namespaces");

  await page.locator("article", { hasText: "acme-far" }).getByRole("link").click();
  await see("far-away", "tbody tr:only-child");
  assert.equal(await page.getByLabel("Namespace").inputValue(), namespace);
});

scenario("A token is created, edited and revoked", async (tab) => {
  const { page, stage, api, see, gone, signIn, follow, press, look } = tab;
  const dialog = page.locator("dialog");
  const row = page.locator("tr[data-key=etl]");
  const stored = async () => (await api("tokens")).tokens.find(({ name }) => name === "etl");
  await signIn(stage.token);
  await follow("Tokens");
  await press("New token…");
  await dialog.getByLabel("Name", { exact: true }).fill("etl");
  await dialog.getByLabel("Namespace", { exact: true }).fill("data");
  await dialog.getByLabel("Level").selectOption("wait");
  await dialog.getByLabel("Connections").fill("aws_default\n google_cloud_default \n");
  await dialog.getByLabel("every type").uncheck();
  await dialog.getByLabel("Types").fill("glu.*");
  await press("Create");
  await see("glu.*", "dialog .refusal");
  await dialog.getByLabel("Types").fill("glue.*\ntime.after");
  await look("token-new");
  await press("Create");
  const secret = await dialog.locator(".secret").textContent();
  await look("token-secret");
  await press("Close");
  await see(/glue\.\*, time\.after.*aws_default, google_cloud_default.*in (89|90)d/, "tr");
  await look("tokens");

  const { expires_at } = await stored();
  await row.getByRole("button", { name: "Edit…" }).click();
  await look("token-edit");
  await dialog.getByLabel("Types").fill("");
  await press("Save");
  await see("Typesnone", "tr[data-key=etl]");
  assert.equal((await stored()).expires_at, expires_at);

  await row.getByRole("button", { name: "Edit…" }).click();
  await dialog.getByLabel("Expires").selectOption("never");
  await dialog.getByLabel("every type").check();
  await press("Save");
  await see(/Typesall.*aws_default.*never/, "tr[data-key=etl]");

  await signIn(secret);
  await see("Nothing is waiting");
  assert.equal(await page.getByLabel("Namespace").inputValue(), "data");
  await signIn(stage.token);
  await follow("Tokens");
  await row.getByRole("button", { name: "Revoke…" }).click();
  await press("Revoke");
  await gone("etl", "tr[data-key=etl]");
  assert.equal(await stored(), undefined);
});
