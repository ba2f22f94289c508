// Text that a record's form refused stays in its field, with the reason beneath, until it is mended or given up.
import { startAt } from "./dialog.js";
import { refresh, send } from "./live.js";
import { unsaved } from "./morph.js";
import { tell } from "./notices.js";

const told = new Map();
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const entryAround = (field) => field.closest(".entry")?.dataset.name;

function bringIntoView(field) {
  startAt(field);
  told.get(field).scrollIntoView({ block: "nearest" });
}

export function forgetRefusal(field) {
  told.get(field)?.remove();
  told.delete(field);
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
}

function giveUp(field) {
  forgetRefusal(field);
  unsaved.delete(field);
  field.value = field.defaultValue;
  field.focus();
  refresh();
}

export function tellRefusal(field, fault) {
  forgetRefusal(field);
  const was = field.defaultValue;
  const keep = element("button", { type: "button", className: "plain", onclick: () => giveUp(field) });
  keep.textContent = was && was.length < 10 ? `Keep ${was}` : "Discard";
  const refusal = element("div", { id: `refused-${field.id}`, className: "advice error refusal" });
  refusal.append(element("span", { textContent: fault }), keep);
  refusal.setAttribute("role", "alert");
  refusal.toggleAttribute("data-made-by-script", true);
  field.closest(".field, .handles, .across").after(refusal);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", refusal.id);
  told.set(field, refusal);
}

/** Whether refused text stands in the way of a tap or a link. If it does, its field takes the focus. */
export function isRefusalInTheWay(target) {
  for (const field of told.keys()) {
    const isBeingRemoved = "removes" in target.dataset && target.closest(".entry").contains(field);
    // A dialog can always be closed, once its refusal has been pointed out.
    const isBeingClosed = "givesUp" in target.dataset && "pointedOut" in told.get(field).dataset && field.closest("dialog");
    if (isBeingRemoved || isBeingClosed) unsaved.delete(field);
    if (!unsaved.has(field) || !field.isConnected) forgetRefusal(field);
  }
  const field = [...told.keys()].find((each) => each.closest("dialog") === document.querySelector("dialog[open]"));
  if (!field) return false;
  bringIntoView(field);
  told.get(field).toggleAttribute("data-pointed-out", true);
  told.get(field).animate({ opacity: [1, 0.3, 1] }, 400);
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !told.has(event.target)) return;
  event.preventDefault();
  giveUp(event.target);
});

/** Back and Reload cannot be held up, so what was not yet accepted goes along to the next page. */
export function carry(requests) {
  const here = location.href.split("#")[0];
  const fresh = requests.map(([field, request]) => ({ page: here, id: field.id, value: field.value, entry: entryAround(field), request }));
  sessionStorage.typed = JSON.stringify([...carried().filter((each) => each.page !== here), ...fresh]);
}

const carried = () => JSON.parse(sessionStorage.typed ?? "[]");

async function takeUp(typed) {
  const isNews = !typed.fault;
  // The request has the id that it first had, so the server only repeats its answer.
  const fault = typed.fault ?? (await send(...typed.request)).fault;
  if (!fault) return [];
  if (typed.page !== location.href.split("#")[0]) {
    if (isNews) tell([`“${typed.value.slice(0, 40)}” was not saved.`, fault], true, ["Mend it", typed.page, true]);
    return [{ ...typed, fault }];
  }
  const field = document.getElementById(typed.id);
  if (field && entryAround(field) === typed.entry) {
    field.value = typed.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    tellRefusal(field, fault);
    bringIntoView(field);
  } else tell([`“${typed.value.slice(0, 40)}” was not saved.`, fault], true);
  return [];
}

addEventListener("pageshow", async () => {
  const waiting = carried();
  if (waiting.length) sessionStorage.typed = JSON.stringify((await Promise.all(waiting.map(takeUp))).flat());
});
