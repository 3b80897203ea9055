// Where the reader is. It all lives in the fragment, so any view can be bookmarked or shared.

const SIGN_IN = "#token=";

export function here() {
  const [, path, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash);
  const params = new URLSearchParams(query);
  return { path: path || "/", params, namespace: params.get("namespace") };
}

/**
 * The address of `path`, in the present namespace unless `params` name another. They are an object
 * or a list of names and values. Empty ones are left out.
 */
export function to(path, params = {}) {
  const given = Array.isArray(params) ? params : Object.entries(params);
  const query = new URLSearchParams(given.filter(([, value]) => value));
  const { namespace } = here();
  if (namespace && !query.has("namespace")) query.set("namespace", namespace);
  return query.size > 0 ? `#${path}?${query}` : `#${path}`;
}

/** Writes the namespace into the address, so that it shows the same triggers to any reader. */
export function nameNamespace(namespace) {
  const { path, params } = here();
  history.replaceState(history.state, "", to(path, [...params, ["namespace", namespace]]));
}

/** Takes the token of a sign-in link out of the address, and so out of the tab's history. */
export function takeToken() {
  if (!location.hash.startsWith(SIGN_IN)) return null;
  const token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  history.replaceState(null, "", "#/");
  return token;
}

/** Names the present entry of the tab's history. Back and Forward lead to the same name again. */
export function historyEntry() {
  if (!history.state) history.replaceState(performance.timeOrigin + performance.now(), "");
  return history.state;
}
