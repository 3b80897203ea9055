// The filters above the list of triggers. They lie outside what a refresh redraws, and have the
// same names in the address as in the API.

import { here, to } from "./address.js";
import { byId, h, patch } from "./dom.js";
import { OUTCOMES } from "./parts.js";

const PROBLEMS = ["any", "denied", "not_found", "invalid", "conflict", "throttled", "transient"];

/** The filters that come from a search or a link. Each is shown as a chip that removes it. */
const CHIPS = { q: "Contains", label: "Label", job: "Job", key: "Key", cause: "Cause" };

const form = byId("filters");
const controls = [...form.querySelectorAll("[name]")];
const NAMES = [...Object.keys(CHIPS), ...controls.map(({ name }) => name)];

/** The filters of an address, as a list of names and values. */
export const filtersIn = (params) =>
  [...params].filter(([name, value]) => value && NAMES.includes(name));

export const describeFilter = ([name, value]) =>
  `${CHIPS[name] ?? form.elements[name].labels[0].firstChild.data.trim()}: ${value}`;

/** Makes the controls agree with the address. */
export function showFilters({ path, params }, session) {
  form.hidden = path !== "/triggers";
  const choices = {
    state: ["waiting", "stopping", "fired"],
    problem: PROBLEMS,
    outcome: OUTCOMES,
    type: session?.types.map(({ name }) => name) ?? [],
  };
  for (const control of controls) {
    const value = params.get(control.name) ?? "";
    if (control.name in choices) {
      const values = [...new Set(["", ...choices[control.name], value])];
      patch(
        control,
        values.map((choice) => h("option", { value: choice }, choice || "–")),
      );
    }
    control.value = value;
  }

  const filters = filtersIn(params);
  const chip = (filter) => {
    const others = filters.filter((other) => other !== filter);
    const attributes = { href: to("/triggers", others), title: "Remove this filter" };
    return h("a", attributes, h("span", {}, describeFilter(filter)));
  };
  patch(byId("chips"), filters.filter(isChip).map(chip));
}

const isChip = ([name]) => name in CHIPS;

function apply(event) {
  event.preventDefault();
  const chosen = controls.map(({ name, value }) => [name, value.trim()]);
  location.hash = to("/triggers", [...filtersIn(here().params).filter(isChip), ...chosen]);
}

form.addEventListener("change", apply);
form.addEventListener("submit", apply);
