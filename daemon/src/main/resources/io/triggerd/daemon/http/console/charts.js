// The last hour, as four small charts with a bar for each minute.

import { h, svg } from "./dom.js";
import { count, counted, minute, sum } from "./format.js";
import { card, link, OUTCOMES } from "./parts.js";

/** The units of the drawing, which is stretched to fit its card. */
const HEIGHT = 100;
const BAR = 10;
const GAP = 2;

/** One error among a thousand successes must still be seen. */
const SHORTEST_BAR = 4;

export function charts({ triggers, problems }, { points }) {
  const total = (numberOf) => sum(points, numberOf);
  const figure = (number, filter) =>
    h("p", { class: "figure" }, filter ? link(count(number), "/triggers", filter) : count(number));
  const detail = (...parts) => h("p", { class: "detail" }, parts);
  const outcomes = OUTCOMES.map((name) => ({ name, tone: name, of: (at) => at.outcomes[name] }));
  const legend = ({ name, of }) =>
    total(of) > 0 &&
    link([h("i", { class: `dot ${name}` }), `${count(total(of))} ${name}`], "/triggers", {
      outcome: name,
    });
  const single = (name, tone) => [{ name, tone, of: (point) => point[name] }];
  return h(
    "div",
    { class: "tiles" },
    card(
      "Waiting",
      "Now",
      figure(triggers.waiting, { state: "waiting" }),
      detail(
        triggers.stopping > 0 &&
          link(`and ${count(triggers.stopping)} stopping`, "/triggers", { state: "stopping" }),
      ),
      chart(points, single("waiting", "waiting")),
    ),
    card(
      "Fired",
      "Last hour",
      figure(sum(outcomes, ({ of }) => total(of))),
      detail(outcomes.map(legend)),
      chart(points, outcomes),
    ),
    card(
      "Problems",
      "Now",
      figure(problems.triggers, { problem: "any" }),
      detail(problems.groups > 0 && link(counted(problems.groups, "cause"), "/problems")),
      chart(points, single("problems", "problem")),
    ),
    card(
      "Throttles",
      "Last hour",
      figure(total((point) => point.throttles)),
      detail(latest(points, (point) => point.throttles)),
      chart(points, single("throttles", "problem")),
    ),
  );
}

/** "latest at 14:05 UTC", or nothing if the number was 0 all hour. */
export function latest(points, numberOf) {
  const point = points.findLast((point) => numberOf(point) > 0);
  return point && `latest at ${minute(point.at)} UTC`;
}

/** Each layer is `{ name, tone, of(point) }`. They are stacked, the first at the bottom. */
function chart(points, layers) {
  const peak = Math.max(...points.map((point) => sum(layers, ({ of }) => of(point))));
  const heights = points.map((point) =>
    layers.map(({ of }) => of(point) && Math.max(SHORTEST_BAR, (HEIGHT * of(point)) / peak)),
  );
  const top = Math.max(HEIGHT, ...heights.map((stack) => sum(stack, Number)));
  const column = (point, index) => {
    const x = index * BAR;
    const values = layers.map(({ name, of }) => `${count(of(point))} ${name}`);
    let y = top;
    const bar = (height, layer) => {
      y -= height;
      return (
        height > 0 && svg("rect", { class: layers[layer].tone, x, y, width: BAR - GAP, height })
      );
    };
    return svg(
      "g",
      { "data-key": point.at },
      svg("title", {}, `${minute(point.at)} UTC: ${values.join(", ")}`),
      svg("rect", { class: "slot", x, width: BAR, height: top }),
      heights[index].map(bar),
    );
  };
  const attributes = {
    viewBox: `0 0 ${points.length * BAR} ${top}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `The last hour by minute, with a peak of ${count(peak)}`,
  };
  const [first, middle, last] = [0, points.length / 2, -1].map((at) => minute(points.at(at).at));
  return h(
    "figure",
    {},
    peak > 0 && h("small", {}, `peak ${count(peak)}`),
    svg("svg", attributes, points.map(column)),
    h(
      "figcaption",
      {},
      [first, middle, `${last} UTC`].map((time) => h("span", {}, time)),
    ),
  );
}
