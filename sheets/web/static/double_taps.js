// Drops the second half of a double tap, whatever it lands on, and lets every other quick tap through.

/** Nobody can read what has just appeared, and aim at it, in less. */
const MS_TO_REACT = 350;
/** In a list whose rows move up, the neighbour looks the same, so it takes longer to see that the tap was done. */
const MS_FOR_A_LIST_TO_SETTLE = 800;
const PIXELS_OF_A_FINGER = 30;
const now = () => new Event("now").timeStamp;

const controlAt = (element) => element?.closest("label") ?? element?.closest("button, a, summary, input, select, textarea");

/** A refresh may put another control in the same element, or the same control in another. */
function meaningOf(control) {
  if (!control) return "";
  const { repeats, do: address, with: values, key } = control.dataset;
  return repeats ?? [address, values, key, control.href, control.id, control.getAttribute("aria-label"), control.textContent].join();
}

/** A button that goes to the server is never meant twice in quick succession, unless it has `data-repeats`. */
const isMeantOnce = (control) => control?.matches("button:is([data-do], [data-key], form .main):not([data-repeats])");

let last = null;

/** The answer to the last tap has only now reached the screen. */
export function noteAnswerShown() {
  if (last) last.shownAt = now();
}

function isSecondHalf({ detail, clientX: x, clientY: y, timeStamp, target }) {
  // A click with no count comes from a key or a script.
  if (!detail || !last || Math.hypot(x - last.x, y - last.y) > PIXELS_OF_A_FINGER) return false;
  const control = controlAt(target);
  const patience = target.closest("[data-in-moving-list]") ? MS_FOR_A_LIST_TO_SETTLE : MS_TO_REACT;
  if (meaningOf(control) === last.meaning) return isMeantOnce(control) && timeStamp - last.at < patience;
  const hasNothingMoved = meaningOf(controlAt(document.elementFromPoint(last.x, last.y))) === last.meaning;
  return !hasNothingMoved && timeStamp - (last.shownAt ?? last.at) < patience;
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// A field takes the focus, and a list opens, before any click.
addEventListener("mousedown", (event) => isSecondHalf(event) && drop(event), true);
addEventListener("click", (event) => {
  if (isSecondHalf(event)) drop(event);
  else if (event.detail) last = { x: event.clientX, y: event.clientY, at: event.timeStamp, meaning: meaningOf(controlAt(event.target)) };
}, true);

// The first half may lead to another page, where the second would land.
addEventListener("pagehide", () => {
  if (last) sessionStorage.lastTap = JSON.stringify({ ...last, shownAt: null, clock: Date.now() - (now() - last.at) });
});
if (sessionStorage.lastTap) {
  last = JSON.parse(sessionStorage.lastTap);
  last.at = now() - (Date.now() - last.clock);
  delete sessionStorage.lastTap;
}
