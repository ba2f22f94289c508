// Saves what is typed in a field when the field is left.
import { dialog, questionAround } from "./dialog.js";
import { fingerLifted, isOffline, newTapId, refresh, send, waiting } from "./live.js";
import { unsaved } from "./morph.js";
import { tell } from "./notices.js";
import { carry, forgetRefusal, isRefusalInTheWay, tellRefusal } from "./refusals.js";
import { show } from "./replies.js";
import { runOfSteps } from "./steppers.js";

const faults = new WeakMap();
const seenWhenTyped = new WeakMap();
const lastSent = new WeakMap();
export let saved = Promise.resolve();

export function bodyFor(element, more) {
  const { seen, within } = { ...element.closest("[data-seen]")?.dataset };
  return JSON.stringify({ seen, within, ...JSON.parse(element.dataset.with ?? "{}"), ...more });
}

/** Refused text holds up whatever would leave it behind. In an action's dialog, that is only the action itself. */
export function isHeldUp(target) {
  if (isRefusalInTheWay(target.closest("button") ?? target)) return true;
  const inTheWay = target.matches("form, footer button") && [...unsaved].find((field) => faults.get(field) && dialog.contains(field));
  if (inTheWay) {
    inTheWay.focus();
    tell(faults.get(inTheWay), true);
  }
  return Boolean(inTheWay);
}

export function save(field) {
  const value = field.type === "checkbox" ? field.checked : field.value;
  if (lastSent.has(field)) return;
  // The user has gone to another app in the middle of a sum, and half of it must not be added.
  if ("adds" in field.dataset && field === document.activeElement && (document.hidden || !document.hasFocus())) return;
  const seen = seenWhenTyped.get(field);
  const was = field.type === "checkbox" ? undefined : field.defaultValue;
  const [asked, run] = [questionAround(field), runOfSteps(field)];
  const request = [field.dataset.do, bodyFor(field, seen ? { value, run, seen, was } : { value }), newTapId()];
  lastSent.set(field, request);
  const isLatest = () => lastSent.get(field) === request;
  saved = send(...request).then(async (reply) => {
    const isOfARecord = field.closest("[data-seen]") && field.type !== "checkbox";
    if (reply.fault && isOfARecord) {
      await fingerLifted();
      return isLatest() && tellRefusal(field, reply.fault);
    }
    // A page that was fetched before this step must not put the number back under the next.
    if (run && isLatest()) await refresh();
    if (isOfARecord) fingerLifted().then(() => isLatest() && forgetRefusal(field));
    else if (reply.fault) field.setAttribute("aria-invalid", "true");
    faults.set(field, reply.fault?.split("\n"));
    // Text that was refused stays, to be mended.
    if (isLatest() && (!reply.fault || field.type === "checkbox")) unsaved.delete(field);
    // The entry has moved, and was held in this place only during the typing.
    if (!unsaved.has(field) && field.closest(".entry[data-seen]")) field.blur();
    show(reply, asked).then(refresh);
  });
}

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.do) return;
  if (!unsaved.has(target)) seenWhenTyped.set(target, target.closest("[data-seen]")?.dataset.seen);
  unsaved.add(target);
  lastSent.delete(target);
  faults.delete(target);
  target.removeAttribute("aria-invalid");
});

document.addEventListener("change", ({ target }) => target.dataset.do && save(target));

document.addEventListener("focusout", ({ target }) => {
  if (unsaved.has(target)) save(target);
  else if (target.closest?.(".entry[data-seen]")) setTimeout(refresh);
});

// On a phone, a tap on a link or a button does not take the focus from the field.
document.addEventListener("click", ({ target }) => target.closest("a[href], button[data-do]") && unsaved.forEach(save), true);

addEventListener("pagehide", () => {
  unsaved.forEach(save);
  carry([...unsaved].filter((field) => field.closest("#form") && lastSent.has(field)).map((field) => [field, lastSent.get(field)]));
});

// A phone that is put to sleep may never come back to this page.
document.addEventListener("visibilitychange", () => document.hidden && unsaved.forEach(save));
addEventListener("beforeunload", (event) => {
  unsaved.forEach(save);
  if (waiting && isOffline()) event.preventDefault();
});
