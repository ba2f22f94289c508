// Makes the page read like a newer one while keeping its nodes, so that focus, scrolling and typing are left alone.
// The TV loads this, so it must run in Chromium 79.

/** Attributes that follow what the user does, and not what the server says. */
const KEPT = ["open", "data-waiting"];

/** The fields whose text has not been saved yet. */
export const unsaved = new Set();

/** The server knows nothing of such an element's contents. */
const isMadeByScript = (node) => node.nodeType === Node.ELEMENT_NODE && node.hasAttribute("data-made-by-script");

export function morph(old, fresh) {
  const byId = new Map([...old.children].filter((each) => each.id).map((each) => [each.id, each]));
  const wanted = new Set([...fresh.children].map((each) => each.id));
  let next = old.firstChild;
  const dropNext = () => {
    const gone = next;
    next = next.nextSibling;
    if (isMadeByScript(gone)) return;
    if (![...unsaved].some((field) => gone.contains(field))) gone.remove();
  };
  for (const node of [...fresh.childNodes]) {
    while (next && next.id && !wanted.has(next.id)) dropNext();
    const twin = node.id ? byId.get(node.id) : next && !next.id ? next : null;
    if (!twin || twin.nodeName !== node.nodeName) {
      old.insertBefore(node, next);
      continue;
    }
    // Moving the twin would take the focus from it, so what stands before it goes.
    while (next && next !== twin) dropNext();
    if (next) next = next.nextSibling;
    else old.append(twin);
    update(twin, node);
  }
  while (next) dropNext();
}

/** The version of the record that the form showed before this change. */
let formAsShown = {};

/** Another entry has come to the place where the user is typing. The old one stays, with its own version, until it is left. */
function isHeld(old, fresh) {
  const field = document.activeElement;
  if (!(old.matches(".entry") && old.contains(field) && field.matches("input"))) return false;
  if (old.dataset.name === fresh.dataset.name) return false;
  if (!old.dataset.seen) Object.assign(old.dataset, formAsShown);
  return true;
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const isField = old.matches("input, textarea, select");
  if (unsaved.has(old) || isMadeByScript(old) || (isField && !old.dataset.do) || isHeld(old, fresh)) return;
  if (fresh.dataset.seen) formAsShown = { ...old.dataset };
  for (const { name } of [...old.attributes]) {
    if (!KEPT.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!KEPT.includes(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const { value, checked } = fresh;
  morph(old, fresh);
  if (isField && old.value !== value) old.value = value;
  if (isField) old.checked = checked;
}
