// Signs in, picks the page that the address names, and keeps it fresh.

import { here, historyEntry, nameNamespace, takeToken } from "./address.js";
import { ApiError, get, token } from "./api.js";
import { CHANGED, closeDialogs } from "./dialog.js";
import { byId, h, patch } from "./dom.js";
import { showFilters } from "./filters.js";
import { setClock } from "./format.js";
import { showBanner, showHeader, showSignIn } from "./frame.js";
import { listPage } from "./list.js";
import { namespacesPage } from "./namespaces.js";
import { overviewPage } from "./overview.js";
import { callout } from "./parts.js";
import { pollingPage } from "./polling.js";
import { queuePage, queuesPage } from "./queues.js";
import { showSearch } from "./search.js";
import { tokensPage } from "./tokens.js";
import { triggerPage } from "./trigger.js";
import { problemsPage } from "./trouble.js";

/** Each page takes `{ id, params, session }`, and returns the function that loads its content. */
const PAGES = [
  [/^\/$/, overviewPage],
  [/^\/problems$/, problemsPage],
  [/^\/triggers$/, listPage],
  [/^\/triggers\/([\w-]+)$/, triggerPage],
  [/^\/queues$/, queuesPage],
  [/^\/queues\/(\w[\w.-]*)$/, queuePage],
  [/^\/polling$/, pollingPage],
  [/^\/namespaces$/, namespacesPage],
  [/^\/tokens$/, tokensPage],
];

const REFRESH_MILLIS = 2_000;

/** An answer that takes longer than this gets a banner, though it is still awaited. */
const SLOW_MILLIS = 3_000;

/** A slow page waits this many times as long as it took, so that it adds little load. */
const REST = 5;

const view = byId("view");

/** How far down the reader was, by entry of the tab's history. */
const scrollPositions = new Map();

/** What is asked once for each token. */
let session = null;

/** The page being shown. An answer that arrives for an earlier one is dropped. */
let visit = null;

function navigate() {
  if (visit?.drawn) scrollPositions.set(visit.entry, scrollY);
  closeDialogs();
  const linked = takeToken();
  if (linked) useToken(linked);
  if (!token.get()) return signOut("");
  if (session && !here().namespace) nameNamespace(session.namespace);
  visit = { entry: historyEntry(), draw: null, drawn: false, lastMillis: 0, timer: null };
  showHeader(here(), session);
  showSearch(here());
  showFilters(here(), session);
  showBanner("");
  view.replaceChildren(h("p", { class: "empty loading" }, "Loading…"));
  if (!byId("filters").contains(document.activeElement)) {
    document.querySelector("main").focus({ preventScroll: true });
  }
  refresh(visit);
}

async function refresh(current) {
  if (current !== visit) return;
  current.timer = null;
  let rest = 0;
  if (!document.hidden || !current.drawn) {
    const began = performance.now();
    const warn = () => current === visit && warnOfOutage("The daemon is slow to answer");
    const slow = setTimeout(warn, SLOW_MILLIS);
    try {
      const content = await load(current);
      if (current === visit) show(content);
      // One slow answer is an outage that has ended. Only two in a row make a slow page.
      const millis = performance.now() - began;
      rest = REST * Math.min(millis, current.lastMillis);
      current.lastMillis = millis;
    } catch (error) {
      if (current === visit) report(error);
    } finally {
      clearTimeout(slow);
    }
  }
  current.timer = setTimeout(refresh, Math.max(REFRESH_MILLIS, rest), current);
}

/** Does nothing while a refresh is under way. */
function refreshNow() {
  if (!visit?.timer) return;
  clearTimeout(visit.timer);
  refresh(visit);
}

async function load(current) {
  if (!current.draw) {
    const known = session ?? (await openSession());
    const namespaces = known.admin ? await namespaceNames() : [known.namespace];
    if (current !== visit) return null;
    const isNew = !session;
    session = { ...known, namespaces };
    if (!here().namespace) nameNamespace(session.namespace);
    // The search box is left alone, because the reader may have typed in it meanwhile.
    showHeader(here(), session);
    if (isNew) showFilters(here(), session);
    current.draw = pageAt(here());
  }
  return current.draw();
}

async function openSession() {
  const [{ types }, { at, caller }] = await Promise.all([
    get("types", {}, null),
    get("overview", {}, null),
  ]);
  setClock(at);
  return { types, ...caller, mayAct: caller.level !== "read" };
}

async function namespaceNames() {
  const { namespaces } = await get("namespaces", {}, null);
  return namespaces.map(({ name }) => name);
}

function pageAt({ path, params, namespace }) {
  if (!session.namespaces.includes(namespace)) {
    const reason = session.admin
      ? `There is no namespace “${namespace}”: no trigger, token or setting names it`
      : `This address is in the namespace “${namespace}”, and your token is for “${session.namespace}”`;
    throw new ApiError(404, reason);
  }
  const [pattern, page] = PAGES.find(([pattern]) => pattern.test(path)) ?? [];
  if (!page) throw new ApiError(404, "The console has no such page");
  return page({ id: pattern.exec(path)[1], params, session });
}

function show(content) {
  patch(view, content);
  showBanner("");
  if (!visit.drawn) {
    document.title = `${view.querySelector("h1")?.textContent ?? "Triggers"} · triggerd`;
    scrollTo(0, scrollPositions.get(visit.entry) ?? 0);
  }
  visit.drawn = true;
}

/** What is on the page stays there through an outage, marked as old. */
function report(error) {
  if (error.status === 401) {
    signOut(error.message);
  } else if (visit.drawn) {
    warnOfOutage(error.message);
  } else {
    const home = h("a", { href: `#/?namespace=${session?.namespace ?? ""}` }, "Go to the overview");
    showBanner("");
    patch(view, [
      callout("failure", "This page cannot be shown", h("p", {}, error.message), h("p", {}, home)),
    ]);
  }
}

function warnOfOutage(reason) {
  showBanner(`${reason}. ${visit.drawn ? "What you see may be out of date." : ""}`);
}

function useToken(value) {
  token.set(value);
  session = null;
  visit = null;
}

function signOut(reason) {
  token.forget();
  session = null;
  visit = null;
  view.replaceChildren();
  closeDialogs();
  showSignIn(reason);
}

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  useToken(byId("token").value.trim());
  event.target.reset();
  navigate();
});
// Whoever signs in next starts afresh. After a refused token the address stays, as a link needs.
byId("sign-out").addEventListener("click", () => {
  history.replaceState(null, "", "#/");
  signOut("");
});
addEventListener("hashchange", navigate);
addEventListener(CHANGED, refreshNow);
document.addEventListener("visibilitychange", refreshNow);
// The browser would scroll before the page has been loaded again.
history.scrollRestoration = "manual";
navigate();
