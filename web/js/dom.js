// Finding elements, and updating the page in place.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {ParentNode} root @param {string} selector */
export const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** The nearest match around an event's target. @param {Event} event @param {string} selector */
export const around = ({ target }, selector) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);

/** Let the browser handle events and paint. Unlike a timer, this is not slowed in a hidden tab. */
export function pause() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/**
 * Make an element's content match HTML from the worker's escaping builder. Nodes are kept where they can be, so
 * focus, typing, scrolling and a click in progress all survive.
 * @param {Element} element @param {string} html
 */
export function update(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  updateChildren(element, template.content);
}

/** @param {Node} node */
const identity = (node) => node.nodeName + (node instanceof Element ? node.id : "");

/** @param {Element} parent @param {ParentNode} wanted */
function updateChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const nodes = [...wanted.childNodes].map((node) => {
    const match = spare.findIndex((old) => identity(old) === identity(node));
    if (match < 0) return node;
    const [old] = spare.splice(match, 1);
    if (old instanceof HTMLElement && node instanceof HTMLElement) updateElement(old, node);
    else old.nodeValue = node.nodeValue;
    return old;
  });
  for (const old of spare) old.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {HTMLElement} old @param {HTMLElement} wanted */
function updateElement(old, wanted) {
  const typing = old === document.activeElement && old.getAttribute("value") === wanted.getAttribute("value");
  const rewritten = old instanceof HTMLTextAreaElement && old.defaultValue !== wanted.textContent;
  for (const { name } of [...old.attributes]) {
    if (!wanted.hasAttribute(name) && !["open", "style", "tabindex"].includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  // Panels and figures get their content later.
  if (!wanted.matches("[data-panel], [data-figure]")) updateChildren(old, wanted);
  if (old instanceof HTMLOptionElement) old.selected = old.defaultSelected;
  if (old instanceof HTMLInputElement) {
    old.checked = old.defaultChecked;
    if (!typing) old.value = old.defaultValue;
  }
  if (rewritten) old.value = old.defaultValue;
}
