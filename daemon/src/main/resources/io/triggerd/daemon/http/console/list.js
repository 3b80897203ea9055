// The list of triggers.

import { get } from "./api.js";
import { cancelAllButton } from "./cancel.js";
import { filtersIn } from "./filters.js";
import { pageQuery, pager } from "./paging.js";
import { actions, card, link, triggerTable } from "./parts.js";
import { isRetryable, retryAllButton } from "./retry.js";

export function listPage({ params, session }) {
  const filters = filtersIn(params);
  const isFiltered = filters.length > 0;
  return async () => {
    const page = await get("triggers", [...filters, ...pageQuery(params, "cursor")]);
    // Triggers on other pages may qualify even if none on this one does.
    const isPaged = Boolean(page.next_cursor) || params.has("after");
    const offers = (test, isPossible) =>
      session.mayAct && (page.triggers.some(test) || (isPaged && isPossible));
    const controls = actions(
      link("Clear filters", "/triggers"),
      offers(isRetryable, mayMatchRetryable(params)) && retryAllButton(filters),
      offers(({ event }) => !event, mayMatchUnfired(params)) && cancelAllButton(filters),
    );
    return [
      card("Newest first", isFiltered && controls, triggerTable(page.triggers, whyEmpty(params))),
      pager("/triggers", params, page.next_cursor),
    ];
  };
}

const mayMatchUnfired = (params) => params.get("state") !== "fired" && !params.has("outcome");

const mayMatchRetryable = (params) =>
  (params.get("state") ?? "fired") === "fired" &&
  params.get("outcome") !== "success" &&
  !params.has("problem") &&
  !params.has("cause");

function whyEmpty(params) {
  const filters = filtersIn(params);
  const q = params.get("q");
  if (params.has("after")) return "There are no more.";
  if (filters.length === 0) return "This namespace has no triggers.";
  if (!q) return "No trigger passes these filters.";
  if (filters.length === 1) return `No key, label or cloud id in this namespace contains “${q}”.`;
  return [
    `No trigger that passes these filters contains “${q}”. `,
    link("Search without them", "/triggers", { q }),
  ];
}
