// The daemon's public API, and the token that this tab holds for it.

import { here } from "./address.js";

const TOKEN = "triggerd.token";
const TIMEOUT_MILLIS = { GET: 10_000, POST: 60_000 };

export const token = {
  get: () => sessionStorage.getItem(TOKEN),
  set: (value) => sessionStorage.setItem(TOKEN, value),
  forget: () => sessionStorage.removeItem(TOKEN),
};

/** `status` is 0 if no answer came. */
export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** `query` is an object, or a list of names and values. */
export function get(path, query = {}, namespace = here().namespace) {
  return call(path, query, namespace, { method: "GET" });
}

export function post(path, body = {}, query = {}, namespace = here().namespace) {
  return call(path, query, namespace, { method: "POST", body: JSON.stringify(body) });
}

async function call(path, query, namespace, request) {
  if (!/^[ -~]+$/.test(token.get() ?? "")) {
    throw new ApiError(401, "A token holds only printable ASCII; copy it again");
  }
  const headers = { Authorization: `Bearer ${token.get()}`, "Triggerd-Via": "console" };
  if (request.body) headers["Content-Type"] = "application/json";
  // Encoding changes no valid name, and lets the daemon be the one to refuse the others.
  if (namespace) headers["Triggerd-Namespace"] = encodeURIComponent(namespace);

  const url = `v1/${path}?${new URLSearchParams(query)}`;
  const signal = AbortSignal.timeout(TIMEOUT_MILLIS[request.method]);
  const response = await fetch(url, { ...request, headers, signal }).catch(() => {
    const doubt = request.body ? ", so it may or may not have made the change" : "";
    throw new ApiError(0, `The daemon does not answer${doubt}`);
  });
  const answer = await response
    .text()
    .then(parse)
    .catch(() => null);
  if (response.ok && answer) return answer;
  throw new ApiError(
    response.status,
    answer?.detail ?? `An answer with status ${response.status} did not hold the API's JSON`,
  );
}

/** Keeps the digits of a 64-bit id in a context or payload, which a double would round. */
function parse(text) {
  return JSON.parse(text, (_, value, context) => {
    const rounded = Number.isInteger(value) && !Number.isSafeInteger(value);
    return rounded && context ? JSON.rawJSON(context.source) : value;
  });
}
