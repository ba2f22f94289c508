// The one dialog, which shows whatever the server asks.
import { followDialog } from "./history.js";
import { isOffline } from "./live.js";
import { morph, unsaved } from "./morph.js";
import { clearNotice, notice } from "./notices.js";

export const dialog = document.querySelector("dialog");
const shown = () => dialog.querySelector(":scope > .question");
export const questionShown = () => shown()?.id;
export const questionAround = (element) => element.closest(".question")?.id;

/** What the user types replaces the text that was suggested. */
export function startAt(control) {
  const foldAround = (inner) => (inner?.matches("summary") ? inner.parentElement : inner)?.parentElement.closest("details");
  for (let fold = foldAround(control); fold; fold = foldAround(fold)) fold.open = true;
  control?.focus();
  control?.select?.();
}

/** How far each of a guide's lists was scrolled. */
const places = new Map();

export function ask(html) {
  document.body.append(notice);
  const fresh = new DOMParser().parseFromString(html, "text/html").body;
  const earlier = shown();
  if (!html) places.clear();
  else if (earlier?.dataset.list) places.set(earlier.dataset.list, dialog.querySelector(".body")?.scrollTop);
  if (fresh.firstElementChild?.id !== earlier?.id) for (const field of unsaved) if (dialog.contains(field)) unsaved.delete(field);
  morph(dialog, fresh);
  if (!html) dialog.close();
  else if (!dialog.open) dialog.showModal();
  followDialog();
  if (!html) return;
  dialog.append(notice);
  document.dispatchEvent(new Event("asked"));
  if (shown() === earlier) {
    // The preview has taken the foot of the list.
    if (dialog.querySelector("#preview")) dialog.querySelector(".body [aria-current]")?.scrollIntoView({ block: "nearest" });
    return;
  }
  clearNotice();
  // On a phone, focus in a field would raise the keyboard over the choices.
  const search = matchMedia("(pointer: fine)").matches && dialog.querySelector("#filter:not([hidden])");
  const first = dialog.querySelector("[data-first]") || search || dialog.querySelector("[data-default], .picks li:not([hidden]) > button") || dialog.querySelector("button");
  startAt(first);
  // A guide asks from one list several times over, and the list stays scrolled to where it was.
  const { list } = shown().dataset;
  if (places.has(list)) dialog.querySelector(".body").scrollTop = places.get(list);
  if (!places.has(list) || dialog.querySelector("#preview")) dialog.querySelector(".body [aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** The server is told, and says what comes next. With no connection the dialog only closes. */
function giveUp() {
  if (isOffline()) ask("");
  else dialog.querySelector("[data-gives-up]").click();
}

dialog.addEventListener("back", giveUp);
dialog.addEventListener("cancel", (event) => {
  if (event.target !== dialog) return;
  event.preventDefault();
  giveUp();
});
// Chrome closes it anyway on a second Back or Escape in a row, though its question may still stand.
dialog.addEventListener("close", () => shown() && !dialog.open && dialog.showModal());

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.querySelector(".working-dialog > header > button, .action-dialog:has(.working) > header > button")?.click();
});
