// What surrounds every page: the sign-in form, the header and the banner.

import { here, to } from "./address.js";
import { byId, h, patch } from "./dom.js";

/** `pages` are the paths under which a tab is the current one. */
const TABS = [
  { text: "Overview", path: "/", pages: /^\/(problems)?$/ },
  { text: "Triggers", path: "/triggers", pages: /^\/triggers/ },
  { text: "Queues", path: "/queues", pages: /^\/queues/ },
  { text: "Polling", path: "/polling", pages: /^\/polling/, admin: true },
  { text: "Namespaces", path: "/namespaces", pages: /^\/namespaces/, admin: true },
  { text: "Tokens", path: "/tokens", pages: /^\/tokens/, admin: true },
];

const namespaces = byId("namespace");

export function showSignIn(reason) {
  document.title = "triggerd";
  showBanner("");
  namespaces.replaceChildren();
  byId("query").value = "";
  byId("app").hidden = true;
  byId("sign-in").hidden = false;
  byId("refusal").textContent = reason;
  byId("token").focus();
}

/** `session` is null until the daemon has said whose token this is. */
export function showHeader({ path, namespace }, session) {
  byId("sign-in").hidden = true;
  byId("app").hidden = false;
  byId("home").href = to("/");
  const tab = ({ text, path: target, pages }) =>
    h("a", { href: to(target), "aria-current": pages.test(path) && "page" }, text);
  patch(byId("tabs"), TABS.filter(({ admin }) => !admin || session?.admin).map(tab));

  // The box always shows the namespace of the address, even one that does not exist.
  const names = new Set([...(session?.namespaces ?? []), namespace].filter(Boolean));
  patch(
    namespaces,
    [...names].map((name) => h("option", { "data-key": name }, name)),
  );
  namespaces.value = namespace;
  namespaces.hidden = names.size === 0;
  namespaces.disabled = !session?.admin;
}

/** A screen reader announces each change, so the same text is not written twice. */
export const showBanner = (text) => patch(byId("banner"), text ? [text] : []);

// One namespace's trigger or queue means nothing in another, so this leads to the page above it.
namespaces.addEventListener("change", () => {
  location.hash = to(`/${here().path.split("/")[1] ?? ""}`, { namespace: namespaces.value });
});
