// Builds and updates the page. Strings only ever become text nodes or attribute values.

export const byId = (id) => document.getElementById(id);

/** An element. Attributes and children that are null, undefined or false are left out. */
export const h = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function fill(element, { onclick = null, ...attributes }, children) {
  element.onclick = onclick;
  for (const [name, value] of Object.entries(attributes)) {
    if (isPresent(value)) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

/**
 * Makes `parent` show `children` by changing only what differs, so that focus, selection and scroll
 * survive a refresh. A child is matched by its `data-key`, or else by its order among its kind.
 */
export function patch(parent, children) {
  const wanted = identify(present(children));
  const existing = identify([...parent.childNodes]);
  for (const [identity, node] of existing) {
    if (!wanted.has(identity)) node.remove();
  }
  let position = parent.firstChild;
  for (const [identity, fresh] of wanted) {
    const node = existing.get(identity) ?? fresh;
    if (node === position) position = node.nextSibling;
    else parent.insertBefore(node, position);
    if (node !== fresh) update(node, fresh);
  }
}

function update(node, fresh) {
  if (node instanceof Text) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return;
  }
  node.onclick = fresh.onclick;
  for (const name of node.getAttributeNames()) {
    // Whether a <details> is open is the reader's choice.
    if (!fresh.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patch(node, [...fresh.childNodes]);
}

function identify(nodes) {
  const seen = new Map();
  return new Map(
    nodes.map((node) => {
      const kind = `${node.nodeName} ${node.dataset?.key ?? ""}`;
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      return [`${seen.get(kind)} ${kind}`, node];
    }),
  );
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;

const present = (children) =>
  children
    .flat(Infinity)
    .filter(isPresent)
    .map((child) => (child instanceof Node ? child : new Text(child)));
