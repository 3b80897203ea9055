// Starts the daemon and the browser, and gives each scenario a tab and the tools to drive it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { dataflow } from "./specs.js";
import { startStage, TARGET } from "./stage.js";

const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 700 };

let stage;
let browser;
let scenarios = 0;

before(async () => {
  stage = await startStage();
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
});

after(() => Promise.all([browser?.close(), stage?.stop()]));

/** A test with a tab and a namespace of its own. It fails on any exception or foreign request. */
export function scenario(name, steps) {
  const namespace = `team-${++scenarios}`;
  test(name, { timeout: 300_000 }, async () => {
    const context = await browser.newContext({ viewport: DESKTOP });
    context.setDefaultTimeout(40_000);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Content.Security/.test(line.text()) && faults.push(line.text()));
    page.on("request", (sent) => /^http:\/\/127\./.test(sent.url()) || faults.push(sent.url()));
    try {
      await steps(tools(page, namespace));
      assert.deepEqual(faults, []);
    } catch (error) {
      await screenshot(page, `failed-${namespace}`);
      throw error;
    } finally {
      await context.close();
    }
  });
}

function tools(page, namespace) {
  const api = (path, body) => stage.api(namespace, path, body);
  const visible = (text, selector) =>
    page.locator(selector).filter({ hasText: text, visible: true });
  const signIn = (token) => page.goto(`${stage.url}/#token=${token}`);
  return {
    page,
    stage,
    namespace,
    api,
    signIn,
    see: (text, selector = "body") => visible(text, selector).first().waitFor(),
    gone: (text, selector) => visible(text, selector).first().waitFor({ state: "detached" }),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    follow: (name) => page.getByRole("link", { name, exact: true }).first().click(),
    look: (name) => look(page, name),
    async open(path) {
      await signIn(stage.token);
      await page.goto(
        `${stage.url}/#${path}${path.includes("?") ? "&" : "?"}namespace=${namespace}`,
      );
    },
    async watch(job, fields = {}, project = "acme") {
      await stage.cloud(`add ${job} ${project}`);
      return api("triggers", dataflow(job, fields, project));
    },
    async search(text) {
      await page.locator("main").press("/");
      await page.keyboard.insertText(text);
      await page.keyboard.press("Enter");
    },
  };
}

/** Saves the screen in light, in dark and on a phone, and checks that it fits each. */
async function look(page, name) {
  for (const [variant, colorScheme, size] of [
    ["phone", "light", PHONE],
    ["dark", "dark", DESKTOP],
    ["light", "light", DESKTOP],
  ]) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    await screenshot(page, `${name}-${variant}`);
    assert.ok(await fitsItsWindow(page), `${name} scrolls sideways (${variant})`);
  }
}

async function screenshot(page, name) {
  const fullPage = (await page.locator("dialog").count()) === 0;
  await page.screenshot({ path: join(TARGET, "screenshots", `${name}.png`), fullPage });
}

export const fitsItsWindow = (page) =>
  page
    .locator("html, .scroller, dialog")
    .evaluateAll((boxes) => boxes.every((box) => box.scrollWidth <= box.clientWidth));

/** Keeps the requests that match `url` from the daemon until the returned function is called. */
export async function hold(page, url, then = (route) => route.continue()) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(url, (route) => released.then(() => then(route)));
  return release;
}
